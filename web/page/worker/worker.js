// The worker: runs the core away from the page's thread, and reads files for it.

/** @import { Bundle, Entry, Reply, Request, Result } from "../protocol.js" */
/** @import { Host, Job } from "./core.js" */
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
    reply({ type: "result", result: await verify({ entries: offered.splice(0), loose: data.loose }) });
  } catch (error) {
    reply({ type: "error", message: error instanceof Error ? error.message : String(error) });
  }
});

/** @param {Reply} message */
function reply(message) {
  postMessage(message);
}

/**
 * @param {Bundle} bundle
 * @returns {Promise<Result>}
 */
async function verify({ entries, loose }) {
  /** @type {Job} */
  const job = {
    files: entries.map(({ path, file }) => ({ path, size: file.size, hashed: canHash(file) })),
    loose,
  };
  const host = hostFor(entries.map((entry) => entry.file));
  const core = await starting;
  const { report, summary } = await core({ type: "verify", job: JSON.stringify(job), host });
  return { report: new Blob([report], { type: "application/json" }), summary: JSON.parse(summary) };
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
