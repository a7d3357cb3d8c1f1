// The client of the service on the page's own origin. Nothing here runs but on the user's click.

/** @import { Watch } from "./request.js" */
import { exchange, Failure, parsed, pause, retrying, Unreachable } from "./request.js";

/**
 * A result, as the API's contract describes it.
 * @typedef {{ id: string, state: string, source: string, finished?: string, reason?: string, verdict?: string,
 *   created: string, by?: string, bundle_digest?: string, receipt_digest?: string, bytes_hashed?: number, bytes_to_hash?: number }} Recorded
 */

const PROBE_MS = 5000;
const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 3000;

/** The requests of one action of the user's. Each is tried again where that may help. */
export class Service {
  #token;
  #watch;

  /**
   * @param {string} token empty for the routes that need none
   * @param {Watch} watch
   */
  constructor(token, watch) {
    if (!/^[ -~]*$/.test(token)) throw new Error("The token contains an invalid character. Copy it again.");
    this.#token = token;
    this.#watch = watch;
  }

  /**
   * Calls a route that answers JSON.
   * @param {string} method
   * @param {string} path what follows /v1/
   * @param {object} [body]
   */
  async json(method, path, body) {
    return parsed(await this.#call(method, path, isJSONObject, body && JSON.stringify(body)));
  }

  /**
   * Gives the exact text of a document in JSON.
   * @param {string} path what follows /v1/
   */
  document(path) {
    return this.#call("GET", path, isJSONObject);
  }

  /** @param {string} path what follows /v1/ */
  async delete(path) {
    await this.#call("DELETE", path, (answer) => answer === "");
  }

  /** Gives the public key of the receipts. */
  key() {
    return this.#call("GET", "key", isKey);
  }

  /**
   * Waits until a result is final.
   * @param {string} id
   * @param {(record: Recorded) => void} onPending
   * @returns {Promise<Recorded>}
   */
  async finalResult(id, onPending) {
    for (let ms = FIRST_POLL_MS; ; ms = Math.min(2 * ms, LONGEST_POLL_MS)) {
      /** @type {Recorded} */
      const record = await this.json("GET", resultPath(id));
      if (record.finished) return record;
      onPending(record);
      await pause(ms, this.#watch.signal);
    }
  }

  /**
   * The page's own origin passes a presigned address on to the storage.
   * @param {string} presigned
   * @param {Blob} body
   * @param {(bytes: number) => void} onSent
   */
  async put(presigned, body, onSent) {
    const { pathname, search } = new URL(presigned);
    const request = { method: "PUT", url: `.${pathname}${search}`, body, onSent };
    await retrying(() => exchange(request, this.#watch.signal), this.#watch);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {(answer: string) => boolean} isExpected some hosts answer every path with a page
   * @param {string} [body]
   */
  async #call(method, path, isExpected, body) {
    const request = { method, url: `v1/${path}`, token: this.#token, body };
    try {
      const answer = await retrying(() => this.#attempt(request), this.#watch);
      if (isExpected(answer)) return answer;
      throw new Failure(`The answer from ${location.host} did not come from an assay service.`, {
        status: 200,
      });
    } catch (error) {
      if (error instanceof Failure && !error.isProblem && !error.isTemporary && (await this.#isAbsent()))
        throw new Error("There is no assay service on this server, so it cannot record or show results.");
      throw error;
    }
  }

  /**
   * A redirect is followed within the page's origin. The browser refuses any other as if the connection had broken.
   * @param {{ method: string, url: string, token: string, body: string | undefined }} request
   */
  async #attempt(request) {
    try {
      return await exchange(request, this.#watch.signal);
    } catch (error) {
      if (!(error instanceof Unreachable && request.method === "GET")) throw error;
      const signal = AbortSignal.any([this.#watch.signal, AbortSignal.timeout(PROBE_MS)]);
      const headers = { Authorization: `Bearer ${request.token}` };
      const answer = await fetch(request.url, { headers, redirect: "manual", signal }).catch(() => undefined);
      answer?.body?.cancel();
      if (answer?.type !== "opaqueredirect") throw error;
      throw new Error(`${location.host} redirects ${request.url} to an address that this page cannot reach.`);
    }
  }

  /** Every service gives its key to anyone. A host that fails or denies access may still have one. */
  #isAbsent() {
    return exchange({ method: "GET", url: "v1/key" }, this.#watch.signal).then(
      (answer) => !isKey(answer),
      (error) => error instanceof Failure && error.status === 404,
    );
  }
}

/** @param {string} id */
export function resultPath(id) {
  return `results/${encodeURIComponent(id)}`;
}

/** @param {string} answer */
function isJSONObject(answer) {
  return parsed(answer) instanceof Object;
}

/** @param {string} answer */
function isKey(answer) {
  return answer.startsWith("-----BEGIN PUBLIC KEY-----");
}
