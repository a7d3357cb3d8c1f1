/** @import { Bundle, Progress, Reply, Request, Result } from "./protocol.js" */

const FILES_PER_MESSAGE = 100;

/** The page's end of the worker. The core starts to load as soon as this is made. */
export class Verifier {
  /** @type {Connection | undefined} */
  #idle = connect();

  /**
   * @param {Bundle} bundle
   * @param {AbortSignal} signal ends the work at once
   * @param {(progress: Progress) => void} onProgress
   * @returns {Promise<Result>}
   */
  async verify(bundle, signal, onProgress) {
    signal.throwIfAborted();
    const connection = this.#idle ?? connect();
    const { worker, broken } = connection;
    this.#idle = undefined;
    /** @type {Promise<Result>} */
    const answered = new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if (data.type === "progress") onProgress(data.progress);
        else if (data.type === "result") resolve(data.result);
        else reject(new Error(data.message));
      };
      send(worker, bundle, signal).catch(reject);
    });
    try {
      const result = await Promise.race([answered, broken]);
      this.#idle = connection;
      return result;
    } catch (error) {
      // A worker that was cut short or has failed is not trusted with another bundle.
      worker.onmessage = null;
      worker.terminate();
      throw error;
    }
  }
}

/**
 * Sending a file makes the browser look it up on disk while the page waits, so
 * they go in parts, between which the page can paint and respond.
 * @param {Worker} worker
 * @param {Bundle} bundle
 * @param {AbortSignal} signal
 */
async function send(worker, { entries, loose }, signal) {
  const post = (/** @type {Request} */ request) => worker.postMessage(request);
  for (let at = 0; at < entries.length; at += FILES_PER_MESSAGE) {
    post({ type: "offer", entries: entries.slice(at, at + FILES_PER_MESSAGE) });
    await nextTask();
    signal.throwIfAborted();
  }
  post({ type: "verify", loose });
}

/** Unlike a timer, a message is not delayed in a tab that is hidden. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}

/** @typedef {{ worker: Worker, broken: Promise<never> }} Connection */

/** @returns {Connection} */
function connect() {
  const worker = new Worker(new URL("worker/worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = ({ message }) => {
      const cause = message ?? "its script could not be loaded";
      reject(new Error(`The verifier is not running: ${cause}. Reload the page to try again.`));
    };
  });
  // Nobody listens until there is a bundle to verify.
  broken.catch(() => {});
  return { worker, broken };
}
