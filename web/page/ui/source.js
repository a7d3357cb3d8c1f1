// Shows a file at a line, in a dialog.

/** @import { FileView, Item } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { mark } from "./coverage.js";
import { button, byId, el } from "./dom.js";
import { size } from "./format.js";

/** @typedef {(path: string, line: number) => void} Open the line 0 stands for the whole file */

const LINES = 400;
const dialog = byId("source", HTMLDialogElement);
let latest = 0;

// Only a click on the backdrop has the dialog itself for its target.
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

export function closeSource() {
  dialog.close();
}

/**
 * @param {Open} open
 * @param {string} path
 * @param {number} line
 * @param {string} [words] to show in place of the path
 */
export function placeLink(open, path, line, words) {
  return button(
    { class: "link" },
    () => open(path, line),
    words ?? el("code", {}, line > 0 ? `${path}:${line}` : path),
  );
}

/**
 * @param {Result} result
 * @returns {Open}
 */
export function sourceOpener({ answer, ask }) {
  /** @type {(path: string, line: number, first?: number) => Promise<void>} */
  const open = async (path, line, first = Math.max(1, line - LINES / 2)) => {
    const turn = ++latest;
    const close = button({ class: "button" }, closeSource, "Close");
    const header = el("header", {}, el("h2", { id: "source-title" }, el("code", {}, path)), close);
    dialog.replaceChildren(header, el("p", { class: "about quiet" }, "Reading…"));
    if (!dialog.open) dialog.showModal();
    close.focus();
    try {
      const view = await ask("view", { path, first, count: LINES });
      if (turn !== latest) return;
      const remarks = answer.review.groups.flatMap(({ items }) =>
        items.filter((item) => item.file === path && item.message),
      );
      dialog.lastChild?.replaceWith(
        aboutView(
          view,
          remarks.filter((item) => item.line === 0),
          open,
        ),
        linesView(view, line, remarks, (from) => open(path, line, from)),
      );
      dialog.querySelector(".sought")?.scrollIntoView({ block: "center", inline: "start" });
    } catch (error) {
      if (turn === latest)
        dialog.lastChild?.replaceWith(
          el("p", { class: "about", role: "alert" }, /** @type {Error} */ (error).message),
        );
    }
  };
  return open;
}

/**
 * @param {FileView} view
 * @param {Item[]} remarks
 * @param {Open} open
 */
function aboutView({ status, meaning, bytes, sha256, claims }, remarks, open) {
  return el(
    "div",
    { class: "about" },
    el("p", {}, mark(status), meaning),
    ...claims.map(({ file, line, message }) =>
      el("p", { class: "quiet" }, placeLink(open, file, line), ` ${message}`),
    ),
    ...remarks.map(({ message }) => el("p", { class: "quiet" }, message)),
    el("p", { class: "quiet" }, `${size(bytes)} · SHA-256 `, el("code", {}, sha256)),
  );
}

/**
 * @param {FileView} view
 * @param {number} sought
 * @param {Item[]} remarks
 * @param {(first: number) => void} turnTo
 */
function linesView({ firstLine, lines, more, bytes, elsewhere }, sought, remarks, turnTo) {
  if (elsewhere)
    return el("p", { class: "about quiet" }, "Only the report is here. Drop the files to read them.");
  if (lines.length === 0)
    return el(
      "p",
      { class: "about quiet" },
      bytes === 0 ? "The file is empty." : "The file is not text, so it is not shown.",
    );
  const rows = lines.map((text, i) => {
    const number = firstLine + i;
    return el(
      "li",
      number === sought ? { class: "sought", "aria-current": "true" } : {},
      el("span", { class: "number" }, String(number)),
      el("code", {}, text.replaceAll("\t", "    ")),
      ...remarks
        .filter(({ line }) => line === number)
        .map(({ message }) => el("p", { class: "remark" }, message)),
    );
  });
  return el(
    "div",
    { class: "lines", tabindex: "0", role: "region", "aria-label": "The file's text" },
    firstLine > 1 && button({ class: "link" }, () => turnTo(Math.max(1, firstLine - LINES)), "Earlier lines"),
    el("ul", {}, ...rows),
    more && button({ class: "link" }, () => turnTo(firstLine + LINES), "Later lines"),
  );
}
