// Checking the receipt of a recorded verification, and saving it with its key.

/** @import { Item } from "../given/item.js" */
/** @import { Service } from "../service/client.js" */
/** @import { Result } from "../verifier.js" */
/** @import { OpenedResult } from "./record.js" */
import { commandOf } from "../given/command.js";
import { itemsToSend } from "../service/pack.js";
import { button, el, onPick } from "./dom.js";
import { saveAs } from "./download.js";
import { dateAndTime } from "./format.js";
import { taskView } from "./task.js";
import { flagsKeptWhole } from "./wrapping.js";

const RECEIPT_FILE = "assay-receipt.json";
const KEY_FILE = "assay-receipt-key.pem";
const LARGEST_KEY = 65_536;

/**
 * @param {OpenedResult} opened
 * @param {Result} result
 * @param {Item[]} [items] the user's copy of the files
 */
export function receiptView({ record, report, path }, { ask }, items) {
  const task = taskView("receipt-status");
  const outcome = el("div", { id: "receipt-outcome", role: "status" });
  const fetchReceipt = (/** @type {Service} */ service) => service.document(`${path}/receipt`);
  /**
   * @param {(service: Service) => Promise<string>} keyFrom
   * @param {string} whose how the message refers to the key
   * @param {string} shows a sentence on what a valid signature by this key proves
   */
  const check = (keyFrom, whose, shows) =>
    task.run(async (service) => {
      outcome.replaceChildren();
      const request = {
        key: await keyFrom(service),
        receipt: await fetchReceipt(service),
        result: record.id,
        report,
      };
      const [holds, words] = await ask("receipt", request).then(
        ({ signer, verdict, time }) => [
          "true",
          `The receipt is valid for the recorded files. Their report, with the verdict “${verdict}”, was signed with ${whose} on ${dateAndTime(time)}. ${shows} The signer is ${signer}.`,
        ],
        (/** @type {Error} */ { message }) => [
          "false",
          `The receipt could not be confirmed with ${whose}: ${message}.`,
        ],
      );
      outcome.replaceChildren(el("p", { "data-holds": String(holds) }, String(words)));
    });
  const withServicesKey = () =>
    check(
      (service) => service.key(),
      "the service's key",
      "The key came from the same server as the receipt, so this shows that the receipt and the report belong together, but not who made them.",
    );
  const keyFile = el("input", { id: "receipt-key", type: "file" });
  onPick(keyFile, ([file]) => {
    const shows =
      "If you got that key directly from the people who run the service, this shows that their service made the receipt.";
    if (file) check(() => file.slice(0, LARGEST_KEY).text(), `your key ${file.name}`, shows);
  });
  /** @param {string} name @param {(service: Service) => Promise<string>} from */
  const saver = (name, from) => () =>
    task.run(async (service) => saveAs(name, new Blob([await from(service)])));
  const { line, steps } = items
    ? commandOf(itemsToSend(items))
    : { line: "assay verify YOUR_COPY", steps: [] };
  return el(
    "div",
    { class: "receipt" },
    el("h3", {}, "The receipt"),
    el(
      "p",
      {},
      "The receipt is a statement, signed by the service, of which files it checked, when, and with what verdict.",
    ),
    el(
      "div",
      { class: "fields" },
      button({ id: "check-receipt", class: "button" }, withServicesKey, "Check it with the service's key"),
      el("label", { class: "button" }, "Check it with a key file", keyFile),
    ),
    task.view,
    outcome,
    el(
      "div",
      { class: "fields" },
      button(
        { id: "download-receipt", class: "button" },
        saver(RECEIPT_FILE, fetchReceipt),
        "Save the signed receipt",
      ),
      button(
        { id: "download-receipt-key", class: "button" },
        saver(KEY_FILE, (service) => service.key()),
        "Save the service's key",
      ),
    ),
    el(
      "p",
      { class: "quiet" },
      "To check the receipt later without the service, save it and the key outside the folder that was checked. ",
      ...steps.map((step) => `${step} `),
      "Then run this command, which fails unless the receipt is for exactly those files:",
    ),
    el(
      "p",
      {},
      el(
        "code",
        { id: "receipt-command", class: "copyable" },
        ...flagsKeptWhole(`${line} --receipt ${RECEIPT_FILE} --receipt-key ${KEY_FILE}`),
      ),
    ),
  );
}
