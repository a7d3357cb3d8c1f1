// The worker: runs the core away from the page's thread, and reads files for it.

/** @import { Entry, Question, Reply, Request } from "../protocol.js" */
/** @import { Host } from "./core.js" */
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
/** @type {Entry[]} */
let verified = [];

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
  if (question.type === "verify") verified = offered.splice(0);
  const core = await starting;
  if (question.type === "pack") {
    const sent = verified.filter(({ path }) => !`/${path}`.includes("/.git/"));
    const glue = /** @type {BlobPart[]} */ (await core({ type: "glue", job: jobFor(sent, {}) }));
    return new Blob(glue.flatMap((piece, i) => [piece, sent[i]?.file ?? ""]));
  }
  const value = await core(
    question.type === "verify"
      ? { type: "verify", job: jobFor(verified, question), host: hostFor(verified.map(({ file }) => file)) }
      : question,
  );
  return typeof value === "string" ? JSON.parse(value) : new Blob([value].flat());
}

/**
 * @param {Entry[]} entries
 * @param {object} settings
 */
function jobFor(entries, settings) {
  const files = entries.map(({ path, file, added }) => ({
    path,
    added,
    size: file.size,
    hashed: canHash(file),
  }));
  return JSON.stringify({ ...settings, files });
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
