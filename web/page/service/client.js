// The client of the service on the page's own origin. Nothing here runs but on the user's click.

/** @import { RequestControl } from "./request.js" */
import { exchange, Failure, parsed, pause, retrying, Unreachable } from "./request.js";

/**
 * A result, as the API's contract describes it.
 * @typedef {{ id: string, state: string, source: string, finished?: string, reason?: string, verdict?: string,
 *   created: string, by?: string, bundle_digest?: string, receipt_digest?: string, bytes_hashed?: number, bytes_to_hash?: number }} Recorded
 */

const PROBE_MS = 5000;
const FIRST_POLL_MS = 100;
const LONGEST_POLL_MS = 3000;

/** Makes the requests for one action of the user. A request that fails for a temporary reason is retried. */
export class Service {
  #token;
  #control;

  /**
   * @param {string} token empty for the routes that need none
   * @param {RequestControl} control
   */
  constructor(token, control) {
    if (!/^[ -~]*$/.test(token)) throw new Error("The token contains an invalid character. Copy it again.");
    this.#token = token;
    this.#control = control;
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
      await pause(ms, this.#control.signal);
    }
  }

  /**
   * Uploads to a presigned URL. The page may reach only its own origin, which forwards the request to the storage.
   * @param {string} presigned
   * @param {Blob} body
   * @param {(bytes: number) => void} onSent
   */
  async put(presigned, body, onSent) {
    const { pathname, search } = new URL(presigned);
    const request = { method: "PUT", url: `.${pathname}${search}`, body, onSent };
    await retrying(() => exchange(request, this.#control.signal), this.#control);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {(answer: string) => boolean} isExpected needed because some servers answer every path with an HTML page
   * @param {string} [body]
   */
  async #call(method, path, isExpected, body) {
    const request = { method, url: `v1/${path}`, token: this.#token, body };
    try {
      const answer = await retrying(() => this.#attempt(request), this.#control);
      if (isExpected(answer)) return answer;
      throw new Failure(`The answer from ${location.host} did not come from an assay service.`, {
        status: 200,
      });
    } catch (error) {
      if (error instanceof Failure && !error.isProblem && !error.isTemporary && (await this.#hasNoService()))
        throw new Error("There is no assay service on this server, so it cannot record or show results.");
      throw error;
    }
  }

  /**
   * The browser reports a redirect to another origin as a broken connection. A second request tells the two apart.
   * @param {{ method: string, url: string, token: string, body: string | undefined }} request
   */
  async #attempt(request) {
    try {
      return await exchange(request, this.#control.signal);
    } catch (error) {
      if (!(error instanceof Unreachable && request.method === "GET")) throw error;
      const signal = AbortSignal.any([this.#control.signal, AbortSignal.timeout(PROBE_MS)]);
      const headers = { Authorization: `Bearer ${request.token}` };
      const answer = await fetch(request.url, { headers, redirect: "manual", signal }).catch(() => undefined);
      answer?.body?.cancel();
      if (answer?.type !== "opaqueredirect") throw error;
      throw new Error(`${location.host} redirects ${request.url} to an address that this page cannot reach.`);
    }
  }

  /** Whether the server certainly has no service. Every service gives its key without a token, so that is the test. */
  #hasNoService() {
    return exchange({ method: "GET", url: "v1/key" }, this.#control.signal).then(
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
