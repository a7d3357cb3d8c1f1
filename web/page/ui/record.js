// Opening a recorded verification from its link.

/** @import { Item } from "../given/item.js" */
/** @import { Recorded, Service } from "../service/client.js" */
/** @import { Result } from "../verifier.js" */
/** @import { ShowStep } from "./task.js" */
import { resultPath } from "../service/client.js";
import { Failure } from "../service/request.js";
import { givenFilesView } from "./contrast.js";
import { button, el } from "./dom.js";
import { dateAndTime, size } from "./format.js";
import { publishView } from "./publish.js";
import { receiptView } from "./receipt.js";
import { hasToken, taskView, tokenForm } from "./task.js";

/**
 * A result that was fetched from the service. `policy` is the service's current one, or "" if it could not be fetched.
 * `path` is the result's route under /v1/.
 * @typedef {{ record: Recorded, report: string, policy: string, path: string, isPublic?: boolean }} OpenedResult
 */

/** A result that is final, and has no report. */
export class NoVerdict extends Error {}

/**
 * Waits for a result, and fetches what is needed to show it.
 * @param {Service} service
 * @param {string} id
 * @param {ShowStep} showStep
 * @returns {Promise<OpenedResult>}
 */
export async function openResult(service, id, showStep) {
  const record = await service.finalResult(id, ({ state, bytes_hashed: done = 0, bytes_to_hash: total }) =>
    showStep(
      state === "waiting"
        ? "The service is still waiting for the files"
        : "The service is checking the files",
      total ? { share: done / total, words: `${size(done)} of ${size(total)}` } : undefined,
    ),
  );
  if (record.state !== "done")
    throw new NoVerdict(`The service could not check the files (${record.state}): ${record.reason}`);
  showStep("Fetching the service's report");
  const report = await service.document(`${resultPath(id)}/report`);
  // The policy only explains a verdict, so the result opens without it.
  const policy = await service.document("policy").catch((/** @type {unknown} */ error) => {
    if (error instanceof Failure) return "";
    throw error;
  });
  return { record, report, policy, path: resultPath(id) };
}

/**
 * @param {string} id
 * @param {(opened: OpenedResult) => Promise<void>} onOpened
 */
export function privateResultView(id, onOpened) {
  const { form, cancel } = tokenForm("Open the result", async (service, showStep) => {
    // A result can stay pending for a day, so polling stops once this form has left the page.
    const opened = await openResult(service, id, (...step) =>
      form.isConnected ? showStep(...step) : cancel(),
    );
    await onOpened(opened);
  });
  if (hasToken()) queueMicrotask(() => form.requestSubmit());
  return el(
    "section",
    { id: "unlock", class: "card record" },
    el("h2", {}, "A recorded result"),
    el("code", {}, id),
    form,
  );
}

/**
 * Opens a published result, which needs no token.
 * @param {string} address
 * @param {(opened: OpenedResult) => Promise<void>} onOpened
 */
export function publishedView(address, onOpened) {
  const { view, run } = taskView("record-status");
  const path = `published/${encodeURIComponent(address)}`;
  const open = async () => {
    again.hidden = true;
    again.hidden = await run(async (service) => {
      const [record, report] = await Promise.all([
        service.json("GET", path),
        service.document(`${path}/report`),
      ]);
      await onOpened({ record, report, policy: "", path, isPublic: true });
    });
  };
  const again = button({ class: "button" }, open, "Try again");
  open();
  return el(
    "section",
    { id: "published", class: "card record" },
    el("h2", {}, "A published result"),
    view,
    el("div", { class: "fields" }, again),
  );
}

/**
 * @param {OpenedResult} opened
 * @param {Result} result the report that the page shows
 * @param {Item[]} [items] the user's copy of the files, if the report is of those and not the recorded one
 */
export function recordedView(opened, result, items) {
  const when = `The service at ${location.host} recorded this result on ${dateAndTime(opened.record.finished ?? "")}, using its own policy on whom to trust and what to accept.`;
  const invitation = "Drop your copy of the files on this page to see whether they are the same files.";
  return el(
    "section",
    { id: "recorded", class: "card record", "aria-label": "The recorded result" },
    items ? givenFilesView(opened, result, items) : el("p", {}, `${when} ${invitation}`),
    receiptView(opened, result, items),
    !opened.isPublic && publishView(opened.record.id),
  );
}
