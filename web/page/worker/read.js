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
