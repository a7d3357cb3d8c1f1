// Runs an action against the service, and shows its progress, its errors and a button to cancel it.

import { Service } from "../service/client.js";
import { button, el } from "./dom.js";
import { duration } from "./format.js";

/** @typedef {(step: string, progress?: { share: number, words: string }) => void} ShowStep */
/** @typedef {(service: Service, showStep: ShowStep) => Promise<void>} Act */

/** Kept only while the page is open. */
let token = "";

/** A token starts with its name. The one that `assay serve` takes from ASSAY_TOKEN has none, and is called "serve". */
export function tokenName() {
  return /^([a-z0-9_-]+)\.[A-Z2-7]{26,}$/.exec(token)?.[1] ?? "serve";
}

export function hasToken() {
  return token !== "";
}

/**
 * Runs one action at a time, and shows how it goes.
 * @param {string} id the ID for the status line
 */
export function taskView(id) {
  let running = new AbortController();
  let isConcluded = false;
  const cancel = () => running.abort(new Error("Cancelled."));
  const status = el("p", { id, role: "status" });
  const bar = el("progress", { "aria-labelledby": id });
  const amount = el("span", { class: "quiet" });
  const stop = button({ class: "button", "data-task": "cancel" }, cancel, "Cancel");
  const meter = el("div", { class: "meter", hidden: "" }, bar, amount, stop);
  /** @type {ShowStep} */
  const showStep = (step, progress) => {
    // A screen reader hears each step once, and not each byte.
    if (status.textContent !== step) status.replaceChildren(el("span", {}, step));
    if (progress) bar.value = progress.share;
    else bar.removeAttribute("value");
    amount.textContent = progress?.words ?? "";
  };
  /**
   * @param {Act} act
   * @returns {Promise<boolean>} whether it succeeded
   */
  const run = async (act) => {
    cancel();
    running = new AbortController();
    const { signal } = running;
    const isLatest = () => running.signal === signal;
    /** @param {string} cause @param {number} ms */
    const onRetry = (cause, ms) => showStep(`${cause} Trying again in ${duration(ms / 1000)}.`);
    isConcluded = false;
    meter.hidden = false;
    showStep("Contacting the service");
    try {
      await act(new Service(token, { signal, onRetry }), showStep);
      if (isLatest() && !isConcluded) status.replaceChildren();
      return true;
    } catch (error) {
      const { message } = /** @type {Error} */ (signal.aborted ? signal.reason : error);
      if (isLatest()) status.replaceChildren(el("span", signal.aborted ? {} : { class: "trouble" }, message));
      return false;
    } finally {
      if (isLatest()) meter.hidden = true;
    }
  };
  /** @param {string} words that stay when the action has ended */
  const conclude = (words) => {
    isConcluded = true;
    showStep(words);
  };
  return { view: el("div", { class: "task", tabindex: "-1" }, status, meter), run, cancel, conclude };
}

/**
 * Asks for the token, and runs an action with it until that has succeeded once.
 * @param {string} words on the button
 * @param {Act} act
 */
export function tokenForm(words, act) {
  const input = el("input", { id: "token", type: "password", autocomplete: "off", required: "" });
  input.value = token;
  const submit = el("button", { id: "use-token", class: "button" }, words);
  const { view, run, cancel, conclude } = taskView("record-status");
  const fields = el(
    "div",
    { class: "fields" },
    el("label", {}, "Access token", input),
    submit,
    el(
      "p",
      { class: "quiet" },
      "Ask whoever runs this service for a token. If you started it, assay serve printed one or took it from ASSAY_TOKEN.",
    ),
  );
  const form = el("form", {}, fields, view);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // The disabled attribute would lose the keyboard focus, so the button only has aria-disabled.
    if (submit.ariaDisabled) return;
    token = input.value.trim();
    submit.ariaDisabled = "true";
    fields.hidden = await run(act);
    submit.ariaDisabled = null;
    submit.textContent = "Try again";
    if (form.contains(document.activeElement)) (fields.hidden ? view : submit).focus();
  });
  return { form, cancel, conclude };
}
