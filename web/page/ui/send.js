// Sending the evidence for a recorded verification.

/** @import { Item } from "../given/item.js" */
/** @import { Service } from "../service/client.js" */
/** @import { Result } from "../verifier.js" */
/** @import { OpenedResult } from "./record.js" */
/** @import { ShowStep } from "./task.js" */
import { nameOf } from "../given/list.js";
import { itemsToSend, packed, throwIfUnreadable } from "../service/pack.js";
import { Failure } from "../service/request.js";
import { Upload } from "../service/upload.js";
import { outcomeView } from "./contrast.js";
import { el, section } from "./dom.js";
import { size } from "./format.js";
import { publishView } from "./publish.js";
import { receiptView } from "./receipt.js";
import { NoVerdict, openResult } from "./record.js";
import { tokenForm } from "./task.js";

/** @type {Sending | undefined} It outlives a report, so that adding a key or a file loses neither the upload nor its link. */
let sending;

/**
 * @param {Item[]} items
 * @param {Result} result
 */
export function sendView(items, result) {
  sending ??= new Sending(items, result);
  sending.compareWith(items, result);
  const sent = itemsToSend(items);
  const keptBack = items.filter(
    (item) => ["evidence", "addition"].includes(item.role) && !sent.includes(item),
  );
  return section(
    "send",
    "Record the result and get a receipt",
    el(
      "div",
      { class: "card record" },
      el(
        "p",
        {},
        "You can upload ",
        el("code", {}, nameOf(sent)),
        ` to the assay service at ${location.host}. It stores the files, checks them again, and signs a receipt that you can show to others. `,
        "Your keys, signers, checksums, policy and accepted problems are not sent. The service uses its own, so its verdict can differ from yours.",
      ),
      keptBack.length > 0 &&
        el(
          "p",
          { id: "not-sent" },
          `What you added is not sent either, so that the receipt matches the files on your disk: ${keptBack.map(({ place }) => place).join(", ")}. `,
          "To include it, save it with the other files and choose them again.",
        ),
      ...sending.views,
    ),
  );
}

/**
 * Cancels the upload unless the items still have the same evidence.
 * @param {Item[]} items
 */
export function stopSendingUnless(items) {
  if (sending?.isFor(items)) return;
  sending?.cancel();
  sending = undefined;
}

class Sending {
  #items;
  #result;
  #conclude;
  /** @type {Upload | undefined} */
  #upload;
  /** @type {OpenedResult | undefined} */
  #opened;
  #link = el("p", { id: "sent-as", hidden: "" });
  #outcome = el("div", { class: "outcome", hidden: "" });

  /**
   * @param {Item[]} items
   * @param {Result} result
   */
  constructor(items, result) {
    this.#items = items;
    this.#result = result;
    const { form, cancel, conclude } = tokenForm("Send for a recorded verification", (service, showStep) =>
      this.#send(service, showStep),
    );
    this.cancel = cancel;
    this.#conclude = conclude;
    this.views = [form, this.#link, this.#outcome];
  }

  /** @param {Item[]} items */
  isFor(items) {
    const keyOf = (/** @type {Item[]} */ list) =>
      JSON.stringify(itemsToSend(list).map(({ id, place }) => [id, place]));
    return keyOf(items) === keyOf(this.#items);
  }

  /**
   * Shows how the recorded result compares with the page's latest check of the same evidence.
   * @param {Item[]} items
   * @param {Result} result
   */
  compareWith(items, result) {
    this.#items = items;
    this.#result = result;
    if (!this.#opened) return;
    const { verdict } = this.#opened.record;
    const isSame = verdict === result.answer.review.verdict;
    this.#conclude(
      `Recorded as “${verdict}”, which ${isSame ? "is the same as" : "differs from"} the verdict on this page.`,
    );
    this.#outcome.hidden = false;
    this.#outcome.replaceChildren(
      outcomeView(this.#opened, result, items),
      receiptView(this.#opened, result, items),
      publishView(this.#opened.record.id),
    );
  }

  /**
   * @param {Service} service
   * @param {ShowStep} showStep
   */
  async #send(service, showStep) {
    const sent = itemsToSend(this.#items);
    const upload = this.#upload ?? new Upload(await packed(sent, this.#result));
    this.#upload = upload;
    /** @param {number} done @param {number} total */
    const onProgress = (done, total) =>
      showStep("Sending the files", { share: done / total, words: `${size(done)} of ${size(total)}` });
    try {
      const id = await upload.send(service, (id) => this.#showLink(id), onProgress);
      this.#opened = await openResult(service, id, showStep);
    } catch (error) {
      if (error instanceof NoVerdict || (error instanceof Failure && error.status === 404)) upload.reset();
      if (error instanceof Failure && error.status === 0) await throwIfUnreadable(sent);
      throw error;
    } finally {
      // Scripts wait for this ID before they leave the page.
      this.#link.querySelector("a")?.setAttribute("id", "result-link");
    }
    this.#link.querySelector("a")?.removeAttribute("target");
    this.compareWith(this.#items, this.#result);
  }

  /** @param {string} id */
  #showLink(id) {
    // In this tab, the link would replace the evidence and end its upload.
    const link = { class: "link", href: `#result=${id}`, target: "_blank" };
    this.#link.hidden = false;
    this.#link.replaceChildren(
      el("a", link, "Link to the result"),
      el("span", { class: "quiet" }, " with the ID ", el("code", {}, id)),
    );
  }
}
