/** @import { Summary } from "../protocol.js" */
import { el } from "./dom.js";
import { number } from "./format.js";

/** The order of the bar, from left to right. */
const STATUSES = ["covered", "root", "explained", "redacted", "uncovered", "changed"];

/**
 * A bar of the files by status, with a legend that says the same in words.
 * @param {Summary} summary
 */
export function coverageView({ statuses, review }) {
  const shares = Object.entries(statuses).sort(([a], [b]) => STATUSES.indexOf(a) - STATUSES.indexOf(b));
  const segments = shares.map(([status, files]) => {
    const segment = el("span", { "data-status": status });
    segment.style.flexGrow = String(files);
    return segment;
  });
  const legend = shares.map(([status, files]) =>
    el("li", {}, el("span", { "data-status": status }), el("b", {}, number(files)), ` ${status}`),
  );
  return el(
    "div",
    { class: "coverage" },
    el("div", { class: "bar", "aria-hidden": "true" }, ...segments),
    el("ul", { class: "legend", "aria-label": "Files by status" }, ...legend),
    el("p", { class: "quiet" }, review.tally),
  );
}
