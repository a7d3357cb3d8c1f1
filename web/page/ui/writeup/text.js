// Draws a marked write-up. The author's text stays text: it gets no link, picture or markup.

/** @import { Block, Mark, Span } from "./marked.js" */
import { el } from "../dom.js";
import { expandTabs } from "../lines.js";

/** @typedef {Mark & { element: HTMLElement }} Figure a mark, and the button that shows it */

/** The section's own heading is of the second level. */
const HEADINGS = /** @type {const} */ (["h3", "h4", "h5", "h6"]);
const DEEPEST_ITEM = 6;

/**
 * @param {Block[]} blocks
 * @returns {{ text: HTMLElement, figures: Figure[] }} the figures are in the order of reading
 */
export function drawWriteUp(blocks) {
  /** @type {Figure[]} */
  const figures = [];
  /** @type {(element: HTMLElement, spans?: Span[]) => HTMLElement} */
  const fill = (element, spans = []) => {
    for (const { text, styles, mark } of spans) {
      const span = mark ? figureView(text, mark) : wordsView(text);
      if (mark) figures.push({ ...mark, element: span });
      if (styles) span.dataset.styles = styles.join(" ");
      element.append(span);
    }
    return element;
  };
  const text = el("div", {});
  let depth = -1;
  for (const block of blocks) {
    // A level that is skipped would mislead a screen reader.
    if (block.kind === "heading") depth = Math.min((block.level ?? 1) - 1, depth + 1);
    text.append(block.kind === "table" ? tableView(block, fill) : fill(emptyBlock(block, depth), block.text));
  }
  return { text, figures };
}

/**
 * @param {Block} block
 * @param {number} depth of the latest heading, from 0
 */
function emptyBlock({ kind, level = 1, marker = "" }, depth) {
  if (kind === "heading") return el(HEADINGS[depth] ?? "h6", {});
  if (kind === "code") return el("pre", {});
  if (kind !== "item") return el("p", { "data-block": kind });
  const item = el(
    "p",
    { "data-block": kind },
    el("span", { class: "bullet" }, /\w/.test(marker) ? marker : "•"),
  );
  item.style.setProperty("--depth", String(Math.min(level, DEEPEST_ITEM)));
  return item;
}

/**
 * @param {Block} block
 * @param {(element: HTMLElement, spans?: Span[]) => HTMLElement} fill
 */
function tableView({ text, rows = [], headerRows = 0 }, fill) {
  const table = el("table", {}, text !== undefined && fill(el("caption", {}), text));
  for (const [i, row] of rows.entries()) {
    const cells = (row ?? []).map(({ text, columns }) =>
      fill(el(i < headerRows && text ? "th" : "td", columns > 1 ? { colspan: String(columns) } : {}), text),
    );
    table.append(el("tr", {}, ...cells));
  }
  return el("div", { class: "wide", tabindex: "0" }, table);
}

/**
 * Keeps the line breaks, which would otherwise be shown as escapes.
 * @param {string} text
 */
function wordsView(text) {
  const lines = expandTabs(text).split(/\r?\n/);
  return el("span", {}, ...lines.flatMap((line, i) => [i > 0 && new Text("\n"), line]));
}

/**
 * @param {string} text
 * @param {Mark} mark
 */
function figureView(text, { status, instead }) {
  const words = text.replace(/\s+/g, " ");
  return el(
    "button",
    { type: "button", class: "figure", "data-figure": status, tabindex: "-1" },
    words,
    el("span", { class: "spoken" }, `, ${status}`),
    instead !== undefined && " ",
    instead !== undefined && el("b", {}, `≠ ${instead}`),
  );
}
