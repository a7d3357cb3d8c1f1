// Shows a file at a line, in a dialog.

/** @import { Backer, FileView, Item, Place } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { DialogHistory } from "./back.js";
import { mark } from "./coverage.js";
import { button, byId, el } from "./dom.js";
import { size } from "./format.js";
import { linesList, scrollToHighlight, whyNoLines } from "./lines.js";
import { longList } from "./list.js";
import { breakable } from "./wrapping.js";

/**
 * The line 0 stands for the whole file. A value on the line is highlighted.
 * @typedef {(path: string, line: number, value?: Place) => void} Open
 */

const LINES = 400;
/** @type {Record<string, string>} for each status of a claim or a signature, the file status whose icon is shown */
const MARKS = {
  match: "covered",
  trusted: "covered",
  expected: "covered",
  invalid: "changed",
  "unknown-signer": "uncovered",
  unsupported: "uncovered",
  opaque: "uncovered",
};

const dialog = byId("source", HTMLDialogElement);
const dialogHistory = new DialogHistory(dialog);
let latest = 0;

// Only a click on the backdrop has the dialog itself for its target.
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

/** Closes the dialog for good, since its report is gone. */
export function closeSource() {
  dialogHistory.forget();
  dialog.close();
}

/**
 * @param {Open} open
 * @param {string} path
 * @param {number} line
 * @param {string} [words] to show in place of the path
 */
export function fileLink(open, path, line, words) {
  return button(
    { class: "link" },
    () => open(path, line),
    words ?? el("code", {}, ...breakable(line > 0 ? `${path}:${line}` : path)),
  );
}

/**
 * @param {Result} result
 * @returns {Open}
 */
export function sourceOpener({ answer, ask }) {
  /** @type {(file: string, line: number, value?: Place, first?: number) => Promise<void>} */
  const open = async (file, line, value, first = Math.max(1, line - LINES / 2)) => {
    const request = ++latest;
    const close = button({ class: "button" }, () => dialog.close(), "Close");
    const header = el(
      "header",
      {},
      el("h2", { id: "source-title" }, el("code", {}, ...breakable(file))),
      close,
    );
    dialog.replaceChildren(header, el("p", { class: "about quiet" }, "Reading…"));
    if (!dialog.open) dialog.showModal();
    dialogHistory.opened(() => open(file, line, value, first));
    close.focus();
    try {
      const view = await ask("view", { file, line, column: 0, ...value, first, count: LINES });
      if (request !== latest) return;
      const remarks = answer.review.groups.flatMap(({ items }) =>
        items.flatMap((item) => remarksOn(file, item)),
      );
      const lines = linesView(view, line, remarks, (from) => open(file, line, value, from));
      const general = remarks.filter((item) => item.line === 0);
      dialog.lastChild?.replaceWith(aboutView(view, general, open), lines);
      scrollToHighlight(lines);
    } catch (error) {
      if (request === latest)
        dialog.lastChild?.replaceWith(
          el("p", { class: "about", role: "alert" }, /** @type {Error} */ (error).message),
        );
    }
  };
  return open;
}

/**
 * Returns an item's message if it belongs in this file. A figure that differs shows in the write-up and in the data.
 * @param {string} path
 * @param {Item} item
 * @returns {Item[]}
 */
function remarksOn(path, item) {
  const { file, line, message, data } = item;
  if (file === path && message) return [item];
  return data?.file === path ? [{ ...data, message: `${file}:${line}: ${message}` }] : [];
}

/**
 * @param {FileView} view
 * @param {Item[]} remarks
 * @param {Open} open
 */
function aboutView({ status, meaning, bytes, sha256, backers, claims }, remarks, open) {
  return el(
    "div",
    { class: "about", tabindex: "0", role: "region", "aria-label": "Checksums and signatures for this file" },
    el("p", {}, mark(status), meaning),
    backers.length > 0 &&
      el(
        "div",
        { class: "backers" },
        longList(backers, (backer) => backerView(backer, open), 3),
      ),
    claims.length > 0 &&
      el(
        "div",
        { class: "claims" },
        longList(claims, (claim) => claimView(claim, open), 3),
      ),
    ...remarks.map(({ message }) => el("p", { class: "quiet" }, message)),
    el("p", { class: "quiet" }, `${size(bytes)} · SHA-256 `, el("code", {}, sha256)),
  );
}

/**
 * @param {Backer} backer
 * @param {Open} open
 */
function backerView({ status, sentence, through }, open) {
  return el(
    "li",
    {},
    mark(MARKS[status] ?? status),
    `${sentence} `,
    ...through.flatMap((path) => [fileLink(open, path, 0), " → "]),
    through.length > 0 && "this file",
  );
}

/**
 * @param {Item} claim
 * @param {Open} open
 */
function claimView({ file, line, message, status = "match" }, open) {
  return el("li", {}, mark(MARKS[status] ?? status), fileLink(open, file, line), ` ${message}`);
}

/**
 * @param {FileView} view
 * @param {number} highlighted
 * @param {Item[]} remarks
 * @param {(first: number) => void} turnTo
 */
function linesView(view, highlighted, remarks, turnTo) {
  const { firstLine, more } = view;
  const reason = whyNoLines(view);
  if (reason) return el("p", { class: "about quiet" }, reason);
  return el(
    "div",
    { class: "lines", tabindex: "0", role: "region", "aria-label": "The file's text" },
    firstLine > 1 && button({ class: "link" }, () => turnTo(Math.max(1, firstLine - LINES)), "Earlier lines"),
    linesList(view, highlighted, remarks),
    more && button({ class: "link" }, () => turnTo(firstLine + LINES), "Later lines"),
  );
}
