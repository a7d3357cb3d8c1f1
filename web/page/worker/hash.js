// SHA-256 by WebCrypto, which is several times as fast as Go's code in
// WebAssembly. It cannot stream, and exists only in a secure context.

import { MiB, readAll } from "./read.js";

/** Larger files are streamed by the core. */
const FITS_IN_MEMORY = 256 * MiB;

/** Larger files are hashed one after the other, which bounds the memory. */
const FITS_BESIDE_OTHERS = 32 * MiB;

/** @param {BufferSource} bytes */
async function sha256(bytes) {
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/** sha256, where this context has it. */
export const digest = crypto.subtle ? sha256 : undefined;

/** @param {File} file */
export function canHash(file) {
  return digest !== undefined && file.size <= FITS_IN_MEMORY;
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {File} file */
export function hashFile(file) {
  const work = async () => sha256(await readAll(file));
  if (file.size <= FITS_BESIDE_OTHERS) return work();
  const turn = queue.then(work, work);
  queue = turn;
  return turn;
}
