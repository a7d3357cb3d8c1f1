// The stage holds one thing at a time, so that a verdict never outlives its bundle.

/** @import { Progress, Result } from "../protocol.js" */
import { byId, el } from "./dom.js";
import { size } from "./format.js";
import { reportView } from "./report.js";

const stage = byId("stage", HTMLElement);
const doing = el("p", { class: "doing" });
const bar = el("progress", { "aria-label": "Bytes read" });
const amount = el("p", { class: "quiet" });
let reportURL = "";

export function showWorking() {
  doing.replaceChildren("Getting ready");
  bar.removeAttribute("value");
  amount.replaceChildren();
  show(el("section", { id: "working", class: "card" }, doing, bar, amount));
}

/**
 * @param {string} name
 * @param {Progress} progress
 */
export function showProgress(name, { done, total }) {
  doing.replaceChildren(done < total ? "Reading " : "Checking the claims in ", el("code", {}, name));
  bar.value = total > 0 ? done / total : 1;
  amount.replaceChildren(`${size(done)} of ${size(total)}`);
}

/**
 * @param {string} name
 * @param {Result} result
 */
export function showResult(name, { report, summary }) {
  URL.revokeObjectURL(reportURL);
  reportURL = URL.createObjectURL(report);
  show(reportView(name, summary, reportURL));
}

/** @param {string} message */
export function showError(message) {
  show(
    el(
      "section",
      { id: "error", class: "card", role: "alert" },
      el("h2", {}, "No verdict: the files could not be checked"),
      el("p", {}, message),
    ),
  );
}

/** @param {HTMLElement} view */
function show(view) {
  stage.replaceChildren(view);
  // A screen reader goes on from here, and a phone does not stay scrolled to the samples.
  view.tabIndex = -1;
  view.focus({ preventScroll: true });
  scrollTo(0, 0);
}
