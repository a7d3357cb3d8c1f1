// The worker: runs the core away from the page's thread, and reads files for it.

/** @import { Entry, Question, Reply, Request } from "../protocol.js" */
/** @import { CoreRequest, Host } from "./core.js" */
import { Batches } from "./batches.js";
import { Blocks } from "./blocks.js";
import { canHash, digest, hashFile } from "./hash.js";
import { startCore } from "./start.js";

const PROGRESS_EVERY_MS = 50;

const starting = startCore();
// A failure to start is told in answer to the first request.
starting.catch(() => {});

/** @type {Entry[]} */
const offered = [];

addEventListener("message", async (/** @type {MessageEvent<Request>} */ { data }) => {
  if (data.type === "offer") {
    offered.push(...data.entries);
    return;
  }
  try {
    reply({ type: "reply", id: data.id, value: await answer(data) });
  } catch (error) {
    reply({ type: "error", id: data.id, message: error instanceof Error ? error.message : String(error) });
  }
});

/** @param {Reply} message */
function reply(message) {
  postMessage(message);
}

/** @param {Question} question */
async function answer(question) {
  const request = question.type === "verify" ? jobFor(offered.splice(0), question) : question;
  const value = await (await starting)(request);
  return typeof value === "string" ? JSON.parse(value) : new Blob([value]);
}

/**
 * @param {Entry[]} entries
 * @param {Question & { type: "verify" }} question
 * @returns {CoreRequest}
 */
function jobFor(entries, { loose, trust }) {
  const files = entries.map(({ path, file, added }) => ({
    path,
    added,
    size: file.size,
    hashed: canHash(file),
  }));
  return {
    type: "verify",
    job: JSON.stringify({ files, loose, trust }),
    host: hostFor(entries.map(({ file }) => file)),
  };
}

/**
 * @param {File[]} files
 * @returns {Host}
 */
function hostFor(files) {
  const batches = new Batches(files);
  const blocks = new Blocks();
  const file = (/** @type {number} */ index) => /** @type {File} */ (files[index]);
  let lastProgress = 0;
  return {
    read: (index, offset) => batches.read(index, offset) ?? blocks.read(file(index), offset),
    sha256: (index) => batches.sha256(index) ?? hashFile(file(index)),
    digest,
    progress(done, total) {
      if (done < total && performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
      lastProgress = performance.now();
      reply({ type: "progress", progress: { done, total } });
    },
  };
}
