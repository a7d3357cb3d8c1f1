/** @import { Answer, Bundle, Comparison, Entry, Progress, Questions, Reply, Request, Trust } from "./protocol.js" */

const FILES_PER_MESSAGE = 50;

/**
 * The outcome of a check, with functions that ask the same worker for more about it.
 * @typedef {{ answer: Answer, ask: Connection["ask"], compare: (earlier: Bundle) => Promise<Comparison> }} Result
 */

/** Runs checks in a Web Worker. The core starts to load as soon as a Verifier is constructed. */
export class Verifier {
  /** @type {Connection | undefined} */
  #idle = new Connection();

  /**
   * @param {Bundle} bundle
   * @param {AbortSignal} signal ends the work at once
   * @param {(progress: Progress) => void} onProgress
   * @returns {Promise<Result>}
   */
  async verify({ entries, loose, trust }, signal, onProgress) {
    signal.throwIfAborted();
    const connection = this.#freeConnection();
    this.#idle = undefined;
    connection.onProgress = onProgress;
    const abort = () => connection.close(signal.reason);
    signal.addEventListener("abort", abort);
    try {
      await connection.offer(entries);
      const answer = await connection.ask("verify", { loose, trust });
      this.#keep(connection);
      return connection.resultOf(answer, trust);
    } catch (error) {
      // A worker that has failed may be in a bad state, so it is not reused.
      connection.close(error);
      throw error;
    } finally {
      signal.removeEventListener("abort", abort);
    }
  }

  /**
   * Sends a request that needs no earlier check.
   * @template {"recognise" | "sha256"} T
   * @param {T} type
   * @param {Questions[T]["request"]} request
   */
  ask(type, request) {
    return this.#freeConnection().ask(type, request);
  }

  /**
   * Keeps a worker for reuse, in place of any that was started while it was busy.
   * @param {Connection} connection
   */
  #keep(connection) {
    this.#idle?.retire();
    this.#idle = connection;
  }

  /** Returns a free worker. One that is comparing is replaced, or its files would mix with the new ones. */
  #freeConnection() {
    if (this.#idle?.isComparing)
      this.#idle.close(new Error("This was stopped because you chose other files."));
    if (!this.#idle || this.#idle.isClosed) this.#idle = new Connection();
    return this.#idle;
  }

  /**
   * Turns a stored JSON report into a Result, as if it had just been computed.
   * @param {string} report
   * @returns {Promise<Result>}
   */
  async open(report) {
    const connection = this.#freeConnection();
    return connection.resultOf(await connection.ask("open", { report }), {
      keys: [],
      identities: [],
      expect: [],
      allow: [],
    });
  }
}

class Connection {
  /** @type {(progress: Progress) => void} */
  onProgress = () => {};
  isComparing = false;
  #worker = new Worker(new URL("worker/worker.js", import.meta.url), {
    type: "module",
    name: location.search,
  });
  /** @type {Map<number, { resolve: (value: never) => void, reject: (error: unknown) => void }>} */
  #asked = new Map();
  #lastID = 0;
  #isRetired = false;
  /** @type {unknown} */
  #closedBy;

  constructor() {
    this.#worker.onerror = ({ message }) => {
      const cause = message ?? "its script could not be loaded";
      this.close(new Error(`assay could not start: ${cause}. Reload the page to try again.`));
    };
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
      if (data.type === "progress") return this.onProgress(data.progress);
      const asked = this.#asked.get(data.id);
      this.#asked.delete(data.id);
      if (data.type === "reply") asked?.resolve(/** @type {never} */ (data.value));
      else asked?.reject(new Error(data.message));
      if (this.#isRetired) this.retire();
    };
  }

  /**
   * Sending a file makes the browser look it up on disk while the page waits, so
   * they go in parts, between which the page can paint and respond.
   * @param {Entry[]} entries
   */
  async offer(entries) {
    for (let at = 0; at < entries.length && !this.#closedBy; at += FILES_PER_MESSAGE) {
      /** @type {Request} */
      const request = { type: "offer", entries: entries.slice(at, at + FILES_PER_MESSAGE) };
      this.#worker.postMessage(request);
      await nextTask();
    }
  }

  /**
   * @param {Answer} answer
   * @param {Trust} trust also applies to an earlier version in a comparison, without the expected digests
   * @returns {Result}
   */
  resultOf(answer, trust) {
    const compare = async (/** @type {Bundle} */ { entries, loose }) => {
      this.isComparing = true;
      await this.offer(entries);
      return this.ask("compare", { loose, trust: { ...trust, expect: [] } }).finally(() => {
        this.isComparing = false;
      });
    };
    return { answer, ask: this.ask.bind(this), compare };
  }

  /**
   * @template {keyof Questions} T
   * @param {T} type
   * @param {Questions[T]["request"]} request
   * @returns {Promise<Questions[T]["reply"]>}
   */
  ask(type, request) {
    return new Promise((resolve, reject) => {
      if (this.#closedBy) return reject(this.#closedBy);
      const id = ++this.#lastID;
      this.#asked.set(id, { resolve, reject });
      this.#worker.postMessage({ ...request, type, id });
    });
  }

  /** Closes the worker once every request has been answered. */
  retire() {
    this.#isRetired = true;
    if (this.#asked.size === 0) this.close(new Error("This was stopped because you chose other files."));
  }

  get isClosed() {
    return this.#closedBy !== undefined;
  }

  /** @param {unknown} reason */
  close(reason) {
    this.#closedBy ??= reason;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    for (const { reject } of this.#asked.values()) reject(this.#closedBy);
  }
}

/** Unlike a timer, a message is not delayed in a tab that is hidden. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).then(() => port1.close());
}
