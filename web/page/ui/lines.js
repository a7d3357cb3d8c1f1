// Shows some lines of a file, and highlights one line and a value on it.

/** @import { FileView, Item } from "../protocol.js" */
import { el } from "./dom.js";

/**
 * Gives the reason why a file has no lines to show, if there is one.
 * @param {FileView} view
 */
export function whyNoLines({ elsewhere, lines, bytes }) {
  if (elsewhere)
    return "A recorded result does not include the files. Drop your copy on the page to read them.";
  if (lines.length > 0) return undefined;
  return bytes === 0 ? "The file is empty." : "The file is not text, so it is not shown.";
}

/**
 * @param {FileView} view
 * @param {number} highlighted a line, or 0
 * @param {Item[]} [remarks] messages, each shown under its line
 */
export function linesList({ firstLine, lines, value }, highlighted, remarks = []) {
  const rows = lines.map((text, i) => {
    const number = firstLine + i;
    return el(
      "li",
      number === highlighted ? { class: "sought", "aria-current": "true" } : {},
      el("span", { class: "number" }, String(number)),
      number === highlighted && value
        ? el(
            "code",
            {},
            expandTabs(value.before),
            value.text !== "" && el("mark", {}, expandTabs(value.text)),
            expandTabs(value.after),
          )
        : el("code", {}, expandTabs(text)),
      ...remarks
        .filter(({ line }) => line === number)
        .map(({ message }) => el("p", { class: "remark" }, message)),
    );
  });
  return el("ul", {}, ...rows);
}

/** @param {string} text */
export function expandTabs(text) {
  return text.replaceAll("\t", "    ");
}

/**
 * Scrolls a pane, and not the page, to the value or else to the highlighted line.
 * @param {Element} pane
 */
export function scrollToHighlight(pane) {
  const target = pane.querySelector(".sought mark") ?? pane.querySelector(".sought .number");
  if (target)
    pane.scrollTop +=
      target.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 2.5;
}
