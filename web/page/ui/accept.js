// The buttons that accept a problem, as the command's --allow does.

/** @import { Group, Item } from "../protocol.js" */
import { button, el } from "./dom.js";

/** @typedef {(allowance: string) => Promise<void>} Accept it fails for a pattern that matches nothing */

/**
 * @param {Group} group
 * @param {Accept} accept
 */
export function acceptGroupView({ id, items }, accept) {
  const pattern = el("input", {
    type: "text",
    required: "",
    spellcheck: "false",
    placeholder: "*.md or logs/",
    size: "12",
  });
  const some = el(
    "form",
    {},
    el("label", {}, "or only for", pattern),
    el("button", { class: "button" }, "Accept these"),
  );
  some.addEventListener("submit", (event) => {
    event.preventDefault();
    accept(`${id}=${pattern.value.trim()}`).catch((/** @type {Error} */ { message }) => {
      pattern.setCustomValidity(message);
      pattern.reportValidity();
    });
  });
  pattern.addEventListener("input", () => pattern.setCustomValidity(""));
  return el(
    "div",
    { class: "decide" },
    button({ class: "button", "data-accept": "all" }, () => accept(id), "Accept for all files"),
    items.length > 1 && some,
  );
}

/**
 * @param {Item} item
 * @param {Accept} accept
 */
export function acceptItemView({ allowance }, accept) {
  return (
    allowance !== undefined &&
    button({ class: "link accept", "data-accept": "one" }, () => accept(allowance), "Accept for this file")
  );
}
