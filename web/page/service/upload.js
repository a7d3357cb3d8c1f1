/** @import { Service } from "./client.js" */
import { Failure } from "./request.js";

/** @typedef {{ url: string, offset: number, bytes: number }} Part */

/** One file on its way to the service. It remembers which parts were sent, so that sending again resumes. */
export class Upload {
  #name;
  #content;
  /** @type {{ id: string, parts: Part[] } | undefined} */
  #started;
  #partsSent = 0;
  #isComplete = false;

  /** @param {{ name: string, content: Blob }} file */
  constructor({ name, content }) {
    this.#name = name;
    this.#content = content;
  }

  /**
   * @param {Service} service
   * @param {(id: string) => void} onID
   * @param {(sent: number, total: number) => void} onProgress
   * @returns {Promise<string>} the ID of the result, whose job has started
   */
  async send(service, onID, onProgress) {
    const total = this.#content.size;
    /** @type {{ id: string, parts: Part[] }} */
    const started =
      this.#started ?? (await service.json("POST", "uploads", { name: this.#name, bytes: total }));
    this.#started = started;
    onID(started.id);
    try {
      for (const { url, offset, bytes } of started.parts.slice(this.#partsSent)) {
        onProgress(offset, total);
        await service.put(url, this.#content.slice(offset, offset + bytes), (sent) =>
          onProgress(offset + sent, total),
        );
        this.#partsSent++;
      }
      if (!this.#isComplete) await service.json("POST", `uploads/${started.id}/complete`);
    } catch (error) {
      // The addresses have expired, or the service has lost the upload or some of its bytes.
      if (error instanceof Failure && [403, 404, 409].includes(error.status)) this.reset();
      throw error;
    }
    this.#isComplete = true;
    return started.id;
  }

  /** Makes the next sending start from the beginning, with a new result. */
  reset() {
    this.#started = undefined;
    this.#partsSent = 0;
    this.#isComplete = false;
  }
}
