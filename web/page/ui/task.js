// The controls of something that is asked of the service: its token, its progress, cancelling and trying again.

import { Service } from "../service/client.js";
import { button, el } from "./dom.js";
import { duration } from "./format.js";

/** @typedef {(step: string, progress?: { share: number, words: string }) => void} Tell */
/** @typedef {(service: Service, tell: Tell) => Promise<void>} Act */

/** Kept only while the page is open. */
let token = "";

/** The token that `assay serve` takes from its environment states no name. */
export function tokenName() {
  return /^([a-z0-9_-]+)\.[A-Z2-7]{26,}$/.exec(token)?.[1] ?? "serve";
}

export function hasToken() {
  return token !== "";
}

/**
 * Runs one action at a time, and shows how it goes.
 * @param {string} id of the line that says so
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
  /** @type {Tell} */
  const tell = (step, progress) => {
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
    const onRetry = (cause, ms) => tell(`${cause} Trying again in ${duration(ms / 1000)}.`);
    isConcluded = false;
    meter.hidden = false;
    tell("Contacting the service");
    try {
      await act(new Service(token, { signal, onRetry }), tell);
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
    tell(words);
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
    // A button that is disabled outright would lose the keyboard's place.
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
