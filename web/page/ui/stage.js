// The main area of the page, #stage. It shows one thing at a time: progress, an error or a report.
// That way an old verdict is never on screen beside new files.

/** @import { Progress } from "../protocol.js" */
import { button, byId, el } from "./dom.js";
import { duration, size } from "./format.js";
import { closeSource } from "./source.js";

const stage = byId("stage", HTMLElement);

/** A speed measured over less time than this is not shown. */
const SETTLING_SECONDS = 0.3;

/**
 * @param {() => void} onCancel
 * @returns {(progress: Progress) => void} a function that updates the progress bar
 */
export function showWorking(onCancel) {
  const doing = el("p", { class: "doing", role: "status" }, "Getting ready");
  const bar = el("progress", { "aria-label": "Bytes read" });
  const amount = el("p", { class: "quiet" });
  const cancel = button({ id: "cancel", class: "button" }, onCancel, "Cancel");
  show(
    el(
      "section",
      { id: "working", class: "card", "aria-label": "Checking" },
      doing,
      bar,
      el("div", {}, amount, cancel),
    ),
  );
  /** @type {{ time: number, done: number } | undefined} */
  let start;
  return ({ done, total }) => {
    start ??= { time: performance.now(), done };
    const step = done < total ? "Reading the files" : "Comparing the checksums";
    if (doing.textContent !== step) doing.textContent = step;
    bar.value = done / total;
    amount.textContent = `${size(done)} of ${size(total)}`;
    const seconds = (performance.now() - start.time) / 1000;
    const rate = (done - start.done) / seconds;
    if (seconds > SETTLING_SECONDS && done < total) {
      amount.textContent += ` · ${size(Math.round(rate))}/s · about ${duration((total - done) / rate)} left`;
    }
  };
}

/** @param {unknown} error */
export function showError(error) {
  const message = error instanceof Error ? error.message : String(error);
  show(
    el(
      "section",
      { id: "error", class: "card", role: "alert" },
      el("h2", {}, "The files could not be checked"),
      el("p", {}, message),
    ),
  );
}

/** @param {() => void} onResume */
export function showCancelled(onResume) {
  const again = button({ id: "again", class: "button" }, onResume, "Check again");
  show(
    el(
      "section",
      { id: "cancelled", class: "card" },
      el("h2", {}, "Cancelled before the check was finished"),
      again,
    ),
  );
}

/** @param {boolean} hasSettings whether the user has given something that waits for evidence */
export function showNothing(hasSettings) {
  closeSource();
  if (hasSettings)
    return show(
      el("p", { id: "waiting", class: "card" }, "Now choose the files to check, or drop them here."),
    );
  stage.replaceChildren();
  byId("folder", HTMLInputElement).focus();
}

/** @param {HTMLElement} view */
export function show(view) {
  closeSource();
  byId("extras", HTMLDetailsElement).open = false;
  stage.replaceChildren(view);
  // A screen reader goes on from here, and a phone does not stay scrolled to the samples.
  view.tabIndex = -1;
  if (document.activeElement?.matches("#given :is(select, input)")) return;
  view.focus({ preventScroll: true });
  scrollTo(0, 0);
}
