// Implements Host (core.d.ts): the core calls these functions to read and hash files while it verifies.

/** @import { Progress } from "../protocol.js" */
/** @import { Host } from "./core.js" */
/** @import { Hashes } from "./hash.js" */
import { Batches } from "./batches.js";
import { Blocks } from "./blocks.js";
import { askDetached, askSigstore } from "./start.js";

const PROGRESS_EVERY_MS = 50;

/**
 * @param {File[]} files
 * @param {Hashes} hashes
 * @param {(progress: Progress) => void} onProgress
 * @returns {Host}
 */
export function hostFor(files, hashes, onProgress) {
  const batches = new Batches(files, hashes);
  const blocks = new Blocks();
  const file = (/** @type {number} */ index) => /** @type {File} */ (files[index]);

  // The core counts a file that the pool hashes only once it has the digest.
  let onPool = 0;
  let counted = { done: 0, total: files.reduce((sum, { size }) => sum + size, 0) };
  let lastReported = 0;
  const reportProgress = () => {
    const done = Math.min(counted.done + onPool, counted.total);
    if (done < counted.total && performance.now() - lastReported < PROGRESS_EVERY_MS) return;
    lastReported = performance.now();
    onProgress({ done, total: counted.total });
  };
  const hashFile = async (/** @type {number} */ index) => {
    let hashed = 0;
    const digest = await hashes.ofFile(file(index), (bytes) => {
      hashed += bytes;
      onPool += bytes;
      reportProgress();
    });
    onPool -= hashed;
    return digest;
  };

  return {
    read: (index, offset) => batches.read(index, offset) ?? blocks.read(file(index), offset),
    sha256: (index) => batches.sha256(index) ?? hashFile(index),
    newHash: hashes.newHash,
    sigstore: askSigstore,
    detached: askDetached,
    progress(done, total) {
      counted = { done, total };
      reportProgress();
    },
  };
}
