// Hashes several inputs on one thread, four at a time in the lanes of a vector.

/** @import { Kernel, Sha256 } from "./kernel.js" */
import { BLOCK, hex, instantiate, PAGE } from "./kernel.js";

const LANES = 4;

/** With fewer lanes in use, the kernel for one stream is as fast. */
const FEWEST_LANES = 3;

/** @typedef {{ hash: Sha256, state: Uint32Array, blocks: Uint8Array, done(): void }} Piece */

/**
 * Where the kernel with lanes is switched off, cannot be loaded or gets an answer wrong, the inputs take turns on the other one.
 * @param {() => Sha256} newHash the kernel for one stream, which has passed its known answer
 */
export async function loadLanes(newHash) {
  // The page passes its query on as its workers' name.
  const isOff = new URLSearchParams(self.name).get("lanes") === "off";
  const kernel = isOff ? undefined : await instantiate("sha256x4.wasm", LANES);
  const lanes = new Lanes(newHash, kernel);
  const inTurn = new Lanes(newHash, undefined);
  // The inputs differ, so lanes that are mixed up cannot pass.
  const inputs = Array.from({ length: LANES }, (_, lane) =>
    Uint8Array.from({ length: 3 * BLOCK }, (_, i) => (i * (2 * lane + 1) + lane) % 251),
  );
  const answerOf = async (/** @type {Lanes} */ tried) =>
    (await Promise.all(inputs.map((input) => tried.digest((update) => update(input))))).map(hex).join();
  return (await answerOf(lanes)) === (await answerOf(inTurn)) ? lanes : inTurn;
}

export class Lanes {
  #newHash;
  #kernel;
  /** How many inputs are being hashed. */
  #open = 0;
  /** @type {Piece[]} the next piece of each input that has one; the first four are in the lanes */
  #ready = [];
  #isDue = false;

  /**
   * @param {() => Sha256} newHash
   * @param {Kernel | undefined} kernel
   */
  constructor(newHash, kernel) {
    this.#newHash = newHash;
    this.#kernel = kernel;
  }

  get isVectorised() {
    return this.#kernel !== undefined;
  }

  /**
   * Hashes one input, beside all others that are under way.
   * @param {(update: (bytes: Uint8Array) => Promise<void>) => Promise<void>} feed gives the
   * input's pieces, each when the one before is done
   */
  async digest(feed) {
    const hash = this.#newHash();
    this.#open++;
    try {
      await feed(
        (bytes) =>
          new Promise((done) => {
            const { state, blocks } = hash.delegate(bytes);
            if (blocks.length === 0) return done();
            this.#ready.push({ hash, state, blocks, done });
            this.#runSoon();
          }),
      );
      return hash.digest();
    } finally {
      this.#open--;
      this.#runSoon();
    }
  }

  /** Inputs that arrive together are all in line before the first is started. */
  #runSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#run();
    });
  }

  /** Hashes the pieces that are ready. It waits rather than leave a lane empty while another input is being read. */
  #run() {
    if (!this.#kernel || this.#open < FEWEST_LANES) {
      for (const { hash, blocks, done } of this.#ready.splice(0)) {
        hash.compressDelegated(blocks);
        done();
      }
      return;
    }
    // The longest go first, so that the short ones even out the end.
    this.#ready.sort((a, b) => b.blocks.length - a.blocks.length);
    while (this.#ready.length >= Math.min(this.#open, LANES)) {
      const pieces = this.#ready.splice(0, LANES);
      compressShortest(this.#kernel, pieces);
      for (const piece of pieces) {
        if (piece.blocks.length === 0) piece.done();
        else this.#ready.unshift(piece);
      }
    }
  }
}

/**
 * Takes as many blocks off each piece as the shortest has.
 * @param {Kernel} kernel
 * @param {Piece[]} pieces one for each lane in use
 */
function compressShortest({ state, input, compress }, pieces) {
  const length = Math.min(...pieces.map(({ blocks }) => blocks.length));
  pieces.forEach((piece, lane) => {
    piece.state.forEach((word, i) => {
      state[LANES * i + lane] = word;
    });
  });
  for (let at = 0; at < length; at += PAGE) {
    const count = Math.min(PAGE, length - at);
    pieces.forEach(({ blocks }, lane) => {
      input.set(blocks.subarray(at, at + count), lane * PAGE);
    });
    compress(PAGE, PAGE + count);
  }
  pieces.forEach((piece, lane) => {
    for (let i = 0; i < piece.state.length; i++)
      piece.state[i] = /** @type {number} */ (state[LANES * i + lane]);
    piece.blocks = piece.blocks.subarray(length);
  });
}
