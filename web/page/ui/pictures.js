// Draws a summary's tables as heat maps and bar charts. Each is an HTML table, so that a screen reader can read it.

/** @import { Table } from "../protocol.js" */
import { el } from "./dom.js";
import { number } from "./format.js";

/** Text on a stronger tint would lack contrast. */
const DARKEST = 0.4;

/** @param {Table} table */
export function pictureOf(table) {
  const largest = table.rows
    .flatMap(({ cells }) => cells)
    .reduce((most, cell) => Math.max(most, Number(cell) || 0), 0);
  const picture =
    table.floor === undefined ? matrix(table, largest) : bars(table, Number(table.floor), largest);
  return el("div", { class: "picture", tabindex: "0", role: "group", "aria-label": table.title }, picture);
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {string} property
 * @param {number} share
 */
function withShare(element, property, share) {
  element.style.setProperty(property, `${(100 * share || 0).toFixed(1)}%`);
  return element;
}

/**
 * A heat map, in which a larger value is darker.
 * @param {Table} table
 * @param {number} largest
 */
function matrix({ title, unit, row_title, column_title, columns, rows }, largest) {
  const cell = (/** @type {string} */ figure) =>
    figure === ""
      ? el("td", { class: "quiet" }, el("span", { role: "img", "aria-label": "not measured" }, "–"))
      : withShare(
          el("td", {}, Number(figure).toLocaleString("en", { minimumFractionDigits: 1 })),
          "--share",
          Math.sqrt(Number(figure) / largest) * DARKEST,
        );
  return el(
    "table",
    { class: "matrix" },
    el("caption", {}, el("b", {}, title), ` in ${unit}, by ${column_title.toLowerCase()}`),
    el("tr", {}, ...[row_title, ...columns].map((label) => el("th", { scope: "col" }, label))),
    ...rows.map(({ label, cells }) => el("tr", {}, el("th", { scope: "row" }, label), ...cells.map(cell))),
  );
}

/**
 * A bar for each figure, against the line that it should reach.
 * @param {Table} table
 * @param {number} floor
 * @param {number} largest
 */
function bars({ title, unit, row_title, column_title, columns, rows }, floor, largest) {
  const scale = 1.05 * Math.max(floor, largest);
  const rowsOf = (/** @type {Table["rows"][number]} */ { label, cells }) =>
    cells.flatMap((figure, i) => {
      if (figure === "") return [];
      const short = floor - Number(figure);
      const bar = withShare(
        el("span", { class: short > 0 ? "short" : "enough" }),
        "--share",
        Number(figure) / scale,
      );
      return el(
        "tr",
        {},
        el("th", { scope: "row" }, label),
        el("td", {}, columns[i] ?? ""),
        el(
          "td",
          { class: "track" },
          bar,
          el(
            "small",
            {},
            el("b", {}, number(Number(figure))),
            short > 0 ? `, ${number(short)} short` : ", enough",
          ),
        ),
      );
    });
  const table = el(
    "table",
    { class: "bars" },
    el(
      "caption",
      {},
      el("b", {}, title),
      ` in ${unit}. The line marks the required reserve of ${number(floor)}.`,
    ),
    el("tr", {}, ...[row_title, column_title, unit].map((label) => el("th", { scope: "col" }, label))),
    ...rows.flatMap(rowsOf),
  );
  return withShare(table, "--floor", floor / scale);
}
