// Workers that hash large files side by side. The core asks for only a few at
// once, which bounds their number.

/** @typedef {{ hashed?: number, digest?: Uint8Array }} HasherReply progress, the digest, or neither for a failure */

/** @type {Worker[]} */
const idle = [];

/**
 * Gives undefined where the worker cannot start or fails, for whatever cause.
 * @param {File} file
 * @param {(bytes: number) => void} onHashed
 * @returns {Promise<Uint8Array | undefined>}
 */
export function hashOnPool(file, onHashed) {
  /** @type {Promise<Uint8Array | undefined>} */
  const hashing = new Promise((resolve) => {
    const worker = idle.pop() ?? new Worker(new URL("hasher.js", import.meta.url), { type: "module" });
    const fail = () => {
      worker.terminate();
      resolve(undefined);
    };
    worker.onerror = (event) => {
      event.preventDefault(); // or it would end the worker that runs the core
      fail();
    };
    worker.onmessage = (/** @type {MessageEvent<HasherReply>} */ { data }) => {
      if (data.hashed) return onHashed(data.hashed);
      if (!data.digest) return fail();
      idle.push(worker);
      resolve(data.digest);
    };
    worker.postMessage(file);
  });
  return hashing.catch(() => undefined);
}
