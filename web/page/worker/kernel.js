// Streaming SHA-256 on the SIMD kernel that web/internal/kernel generates.

export const BLOCK = 64;
const TIMEOUT_MS = 30_000;
export const PAGE = 1 << 16;
const INITIAL_STATE = [
  0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

/** FIPS 180-4's example of two blocks. */
const KNOWN_INPUT = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
const KNOWN_DIGEST = "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1";

/** @typedef {{ state: Uint32Array, input: Uint8Array, compress(from: number, to: number): void }} Kernel */

/**
 * Gives the way to start a hash, or undefined where the kernel cannot be
 * loaded, the browser has no SIMD, or the kernel gets a known answer wrong.
 * @returns {Promise<(() => Sha256) | undefined>}
 */
export async function loadKernel() {
  const kernel = await instantiate("sha256.wasm", 1);
  if (!kernel) return undefined;
  const trial = new Sha256(kernel);
  trial.update(new TextEncoder().encode(KNOWN_INPUT));
  return hex(trial.digest()) === KNOWN_DIGEST ? () => new Sha256(kernel) : undefined;
}

/**
 * Gives undefined for a module that cannot be loaded or run.
 * @param {string} name
 * @param {number} lanes
 * @returns {Promise<Kernel | undefined>}
 */
export async function instantiate(name, lanes) {
  try {
    const response = await fetch(new URL(name, import.meta.url), {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const { exports } = (await WebAssembly.instantiate(await response.arrayBuffer())).instance;
    const { buffer } = /** @type {WebAssembly.Memory} */ (exports.memory);
    const compress = /** @type {Kernel["compress"]} */ (exports.compress);
    compress(PAGE, PAGE + BLOCK);
    return {
      state: new Uint32Array(buffer, 0, lanes * INITIAL_STATE.length),
      input: new Uint8Array(buffer, PAGE, lanes * PAGE),
      compress,
    };
  } catch {
    return undefined;
  }
}

/** @param {Uint8Array} digest */
export function hex(digest) {
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Keeps its state outside the kernel, so that any number of hashes can share one. */
export class Sha256 {
  #kernel;
  #state = Uint32Array.from(INITIAL_STATE);
  /** The bytes after the last whole block. */
  #rest = new Uint8Array(BLOCK);
  #length = 0;

  /** @param {Kernel} kernel */
  constructor(kernel) {
    this.#kernel = kernel;
  }

  reset() {
    this.#state.set(INITIAL_STATE);
    this.#length = 0;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {number} count how many of them
   */
  update(bytes, count = bytes.length) {
    const { state, input, compress } = this.#kernel;
    let filled = this.#resume();
    let whole = 0;
    for (let at = 0; at < count; ) {
      // Only the last piece can leave the input less than full.
      filled -= whole;
      const piece = bytes.subarray(at, Math.min(count, at + PAGE - filled));
      input.set(piece, filled);
      at += piece.length;
      filled += piece.length;
      whole = filled - (filled % BLOCK);
      if (whole > 0) compress(PAGE, PAGE + whole);
    }
    this.#rest.set(input.subarray(whole, filled));
    this.#state.set(state);
    this.#length += count;
  }

  /**
   * Takes bytes as update does, but leaves their whole blocks to the caller, who must
   * compress them into the state before this hash is used again.
   * @param {Uint8Array} bytes
   * @returns {{ state: Uint32Array, blocks: Uint8Array }}
   */
  delegate(bytes) {
    const from = Math.min(bytes.length, (BLOCK - (this.#length % BLOCK)) % BLOCK);
    const to = bytes.length - ((bytes.length - from) % BLOCK);
    if (from > 0) this.update(bytes, from);
    if (to < bytes.length) this.#rest.set(bytes.subarray(to));
    this.#length += bytes.length - from;
    return { state: this.#state, blocks: bytes.subarray(from, to) };
  }

  /**
   * Compresses the blocks that delegate returned, for a caller that cannot.
   * @param {Uint8Array} blocks
   */
  compressDelegated(blocks) {
    const { state, input, compress } = this.#kernel;
    state.set(this.#state);
    for (let at = 0; at < blocks.length; at += PAGE) {
      const piece = blocks.subarray(at, at + PAGE);
      input.set(piece);
      compress(PAGE, PAGE + piece.length);
    }
    this.#state.set(state);
  }

  /** Gives the digest of the bytes so far. More may follow. */
  digest() {
    const { state, input, compress } = this.#kernel;
    const filled = this.#resume();
    const padded = filled < BLOCK - 8 ? BLOCK : 2 * BLOCK;
    input.fill(0, filled, padded)[filled] = 0x80;
    new DataView(input.buffer).setBigUint64(PAGE + padded - 8, BigInt(this.#length) * 8n);
    compress(PAGE, PAGE + padded);
    const digest = new DataView(new ArrayBuffer(state.byteLength));
    for (const [i, word] of state.entries()) digest.setUint32(4 * i, word);
    return new Uint8Array(digest.buffer);
  }

  /** Loads this hash's state into the kernel, and returns how many buffered bytes are in the kernel's input. */
  #resume() {
    this.#kernel.state.set(this.#state);
    this.#kernel.input.set(this.#rest);
    return this.#length % BLOCK;
  }
}
