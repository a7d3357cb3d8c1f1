/** @import { Review } from "../protocol.js" */
import { el } from "./dom.js";
import { number } from "./format.js";

/**
 * The icon for a file's status. Its shape differs as well as its colour.
 * @param {string} status
 */
export function mark(status) {
  return el("span", { class: "mark", "data-status": status, "aria-hidden": "true" });
}

/**
 * A bar of the files by status, with a legend that says the same in words.
 * @param {Review} review
 */
export function coverageView({ coverage, tally, notes }) {
  const inScope = coverage.filter(({ isOutside }) => !isOutside);
  const segments = inScope.map(({ status, files }) => {
    const segment = el("span", { "data-status": status });
    segment.style.flexGrow = String(files);
    return segment;
  });
  const legend = coverage.map(({ status, label, meaning, files }) =>
    el("li", { title: meaning }, mark(status), el("b", {}, number(files)), ` ${label}`),
  );
  return el(
    "div",
    { class: "coverage" },
    el("div", { class: "bar", "aria-hidden": "true" }, ...segments),
    el("ul", { class: "legend", "aria-label": "Files by status" }, ...legend),
    el("p", { class: "quiet" }, tally),
    ...notes.map((note) => el("p", { class: "quiet" }, note)),
  );
}
