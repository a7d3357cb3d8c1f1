// The client of the service on the page's own origin. Nothing here runs but on the user's click.

/** @typedef {{ id: string, state: string, source: string, finished?: string, reason?: string, verdict?: string }} Recorded */

const POLL_MS = 500;

export class Service {
  #token;

  /** @param {string} token */
  constructor(token) {
    this.#token = token;
  }

  /**
   * @param {string} name
   * @param {Blob} content
   * @param {(sent: number) => void} onProgress
   * @returns {Promise<Recorded>} the final result
   */
  async submit(name, content, onProgress) {
    /** @type {{ id: string, parts: { url: string, offset: number, bytes: number }[] }} */
    const upload = await (
      await this.#call("POST", "uploads", JSON.stringify({ name, bytes: content.size }))
    ).json();
    for (const { url, offset, bytes } of upload.parts) {
      await put(url, content.slice(offset, offset + bytes), (sent) => onProgress(offset + sent));
    }
    await this.#call("POST", `uploads/${upload.id}/complete`);
    return this.result(upload.id);
  }

  /**
   * Waits for a result, and fails where it has no verdict.
   * @param {string} id
   * @returns {Promise<Recorded>}
   */
  async result(id) {
    for (;;) {
      /** @type {Recorded} */
      const record = await (await this.#call("GET", `results/${encodeURIComponent(id)}`)).json();
      if (record.state === "done") return record;
      if (record.finished) throw new Error(`The service has no verdict (${record.state}): ${record.reason}`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  /**
   * @param {string} id
   * @param {"report" | "receipt"} kind
   */
  async document(id, kind) {
    return (await this.#call("GET", `results/${encodeURIComponent(id)}/${kind}`)).text();
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {string} [body]
   */
  async #call(method, path, body) {
    const request = {
      method,
      body,
      headers: { Authorization: `Bearer ${this.#token}` },
      redirect: /** @type {const} */ ("manual"),
    };
    const response = await fetch(`v1/${path}`, request).catch(() => {
      throw new Error("The service cannot be reached. Check the connection and the token, and try again.");
    });
    if (response.ok) return response;
    if (response.type === "opaqueredirect")
      throw new Error("This report is too large to open here. Fetch it from the API.");
    const { detail } = await response.json().catch(() => ({}));
    throw new Error(
      detail ? `The service says: ${detail}.` : "There is no assay service where this page is hosted.",
    );
  }
}

/**
 * The page's own origin passes a presigned address on to the storage. Only XMLHttpRequest tells how far an upload is.
 * @param {string} presigned
 * @param {Blob} part
 * @param {(sent: number) => void} onProgress
 */
function put(presigned, part, onProgress) {
  const { pathname, search } = new URL(presigned);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("PUT", `.${pathname}${search}`);
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () =>
      request.status === 200 ? resolve(undefined) : reject(new Error("The upload broke off. Try again."));
    request.send(part);
  });
}
