// The worker: runs the core away from the page's thread, and reads files for it.

/** @import { Entry, Progress, Question, Reply, Request } from "../protocol.js" */
import { Hashes } from "./hash.js";
import { hostFor } from "./host.js";
import { hex, loadKernel } from "./kernel.js";
import { loadLanes } from "./lanes.js";
import { startCore } from "./start.js";

const loading = loadKernel().then(
  async (newHash) => new Hashes(newHash, newHash && (await loadLanes(newHash))),
);
const starting = startCore();
// A failure to start is reported in the reply to the first request.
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

/** @param {Progress} progress */
function reportProgress(progress) {
  reply({ type: "progress", progress });
}

/** @param {Question} question */
async function answer(question) {
  const isJob = question.type === "verify" || question.type === "compare";
  const entries = isJob ? offered.splice(0) : [];
  const core = await starting;
  const hashes = await loading;
  if (question.type === "sha256") {
    const digest = hashes.canHash(question.file) ? await hashes.ofFile(question.file, () => {}) : undefined;
    return digest && hex(digest);
  }
  const files = entries.map(({ file }) => file);
  const value = await core(
    isJob
      ? {
          type: question.type,
          job: jobFor(entries, hashes, question),
          host: hostFor(files, hashes, reportProgress),
        }
      : question,
  );
  if (typeof value === "string") return JSON.parse(value);
  return Array.isArray(value) ? value : new Blob([value]);
}

/**
 * @param {Entry[]} entries
 * @param {Hashes} hashes
 * @param {object} settings
 */
function jobFor(entries, hashes, settings) {
  const files = entries.map(({ path, file, added }) => ({
    path,
    added,
    size: file.size,
    hashed: hashes.canHash(file),
  }));
  return JSON.stringify({ ...settings, files });
}
