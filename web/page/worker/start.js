/** @import { Core, Host } from "./core.js" */
import "./wasm_exec.js";

/**
 * Loads the core and starts it.
 * @returns {Promise<Core>}
 */
export async function startCore() {
  const { exited } = await start("core.wasm.gz");
  return (request) => Promise.race([assayCore(request), exited.then(crash, crash)]);
}

/** @type {Promise<unknown> | undefined} */
let sigstore;

/**
 * Sigstore is twice the size of the core, so it is loaded only once a signature needs it.
 * @param {string} question
 */
export async function askSigstore(question) {
  sigstore ??= start("sigstore.wasm.gz");
  await sigstore;
  return assaySigstore(question) ?? crash();
}

/** @type {Promise<{ exited: Promise<void> }> | undefined} */
let detached;

/**
 * The libraries for OpenPGP, SSH and minisign are loaded in the same way.
 * @type {Host["detached"]}
 */
export async function askDetached(question, next) {
  detached ??= start("detached.wasm.gz");
  const { exited } = await detached;
  return Promise.race([assayDetached(question, next), exited.then(crash, crash)]);
}

/** @returns {never} */
function crash() {
  throw new Error(
    "assay stopped unexpectedly, perhaps because it ran out of memory. Try running assay verify in a terminal.",
  );
}

/**
 * A Go program has defined its function by the time that run returns, and ends only in a crash.
 * @param {string} name
 */
async function start(name) {
  const go = new Go();
  const { instance } = await instantiate(new URL(name, import.meta.url), go.importObject);
  return { exited: go.run(instance) };
}

/**
 * @param {URL} url
 * @param {WebAssembly.Imports} imports
 */
async function instantiate(url, imports) {
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    // Compiling while it downloads takes this media type, which not every host sends.
    const headers = { "Content-Type": "application/wasm" };
    const typed = new Response(await unpacked(response.body), { headers });
    return await WebAssembly.instantiateStreaming(typed, imports);
  } catch (cause) {
    throw new Error(
      `Part of assay could not be loaded from ${url} (${cause}). Reload the page to try again.`,
    );
  }
}

/**
 * Some hosts send a .gz file with Content-Encoding, and the browser has then unpacked it already.
 * @param {NonNullable<Response["body"]>} body
 */
async function unpacked(body) {
  const GZIP_FIRST_BYTE = 0x1f;
  const [start, whole] = body.tee();
  const reader = start.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {}); // a failure shows in the other branch of the stream
  return value?.[0] === GZIP_FIRST_BYTE ? whole.pipeThrough(new DecompressionStream("gzip")) : whole;
}
