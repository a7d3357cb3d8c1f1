/** @import { Summary } from "../protocol.js" */
/** @import { Open } from "./source.js" */
import { el } from "./dom.js";
import { longList } from "./list.js";
import { pictureOf } from "./pictures.js";
import { fileLink } from "./source.js";

/**
 * Shows a summary of each document in a format that assay knows.
 * @param {Summary[]} summaries
 * @param {Open} open
 */
export function summariesView(summaries, open) {
  return longList(summaries, (summary) => summaryView(summary, open), 3);
}

/**
 * @param {Summary} summary
 * @param {Open} open
 */
function summaryView({ file, title, shows, facts = [], limits = [], tables = [] }, open) {
  return el(
    "li",
    { class: "card summary" },
    el("header", {}, el("h3", {}, title), fileLink(open, file, 0)),
    el("p", {}, shows),
    facts.length > 0 &&
      el(
        "dl",
        {},
        ...facts.map(({ name, value }) =>
          el("div", {}, el("dt", { class: "label" }, name), el("dd", {}, value)),
        ),
      ),
    ...tables.map(pictureOf),
    ...limits.map((limit) => el("p", { class: "limit" }, el("b", {}, "Caveat: "), limit)),
  );
}
