export const MiB = 1 << 20;

const REMEDY =
  "You may lack permission to read it, or it changed or moved after you chose it. Choose it again.";

/**
 * Reads all of a blob, or fails in words for the user. The core adds the file's name.
 * @param {Blob} blob
 */
export async function readAll(blob) {
  const buffer = await blob.arrayBuffer().catch((/** @type {Error} */ cause) => {
    throw new Error(`the browser reports ${cause.name}. ${REMEDY}`);
  });
  if (buffer.byteLength !== blob.size) {
    throw new Error(`the browser read ${buffer.byteLength} bytes where it expected ${blob.size}. ${REMEDY}`);
  }
  return new Uint8Array(buffer);
}

/**
 * Work that was started ahead of need. Its outcome can be had without waiting
 * once it is there, and its failure troubles only those who ask.
 * @template T
 */
export class Ahead {
  /** @type {T | undefined} */
  #value;
  #promise;

  /** @param {Promise<T>} promise */
  constructor(promise) {
    this.#promise = promise;
    promise.then(
      (value) => {
        this.#value = value;
      },
      () => {},
    );
  }

  /**
   * @template U
   * @param {(value: T) => U | Promise<U>} pick
   * @returns {U | Promise<U>}
   */
  use(pick) {
    return this.#value === undefined ? this.#promise.then(pick) : pick(this.#value);
  }
}
