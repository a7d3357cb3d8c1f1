// Chooses how to compute each SHA-256. WebCrypto is the fastest, but cannot stream and
// exists only in a secure context. The kernel (kernel.js) streams, and needs SIMD. Where
// neither can be used, the core hashes the file with Go's own code.

/** @import { Sha256 } from "./kernel.js" */
/** @import { Lanes } from "./lanes.js" */
import { hashOnPool } from "./pool.js";
import { MiB, readAll } from "./read.js";
import { eachPiece } from "./stream.js";

/** The core asks for several files at once, and each is held whole. */
const FITS_IN_MEMORY = 16 * MiB;

/** Below this size, the overhead of a call to WebCrypto is more than the kernel's whole time. */
const LEAST_FOR_WEBCRYPTO = 32 << 10;

/** Below this size, waiting for a lane takes longer than it saves. */
const LEAST_FOR_A_LANE = 2 << 10;

export class Hashes {
  #lanes;

  /**
   * @param {(() => Sha256) | undefined} newHash the kernel, where it works
   * @param {Lanes | undefined} lanes
   */
  constructor(newHash, lanes) {
    this.newHash = newHash;
    this.#lanes = lanes;
  }

  /** @param {File} file */
  canHash(file) {
    return this.newHash !== undefined || suitsWebCrypto(file.size);
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @returns {Promise<Uint8Array | undefined>}
   */
  async ofBytes(bytes) {
    if (suitsWebCrypto(bytes.length) && (bytes.length >= LEAST_FOR_WEBCRYPTO || !this.newHash))
      return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    if (this.#lanes && bytes.length >= LEAST_FOR_A_LANE) return this.#lanes.digest((update) => update(bytes));
    const hash = this.newHash?.();
    hash?.update(bytes);
    return hash?.digest();
  }

  /**
   * @param {File} file one for which canHash is true
   * @param {(bytes: number) => void} onHashed
   */
  async ofFile(file, onHashed) {
    if (file.size <= FITS_IN_MEMORY)
      return /** @type {Uint8Array} */ (await this.ofBytes(await readAll(file)));
    const digest = await hashOnPool(file, onHashed);
    if (digest) return digest;
    // If the fault was the file's, this fails too, and says why.
    const hash = /** @type {Sha256} */ (this.newHash?.());
    await eachPiece(file, (piece) => hash.update(piece));
    return hash.digest();
  }
}

/** @param {number} size */
function suitsWebCrypto(size) {
  return crypto.subtle !== undefined && size <= FITS_IN_MEMORY;
}
