/** @import { DocumentSummary } from "../protocol.js" */
import { el } from "./dom.js";
import { longList } from "./groups.js";

/**
 * Shows what the typed documents say that they are.
 * @param {DocumentSummary[]} summaries
 */
export function summariesView(summaries) {
  return el(
    "details",
    { id: "summaries", class: "group", open: "" },
    el("summary", {}, el("h3", {}, "What the evidence shows")),
    longList(summaries, summaryView),
  );
}

/** @param {DocumentSummary} summary */
function summaryView({ file, title, shows, facts = [], limits = [] }) {
  return el(
    "li",
    {},
    el("p", {}, el("code", {}, file), ` ${title}. ${shows}`),
    el("dl", {}, ...facts.flatMap(({ name, value }) => [el("dt", {}, name), el("dd", {}, value)])),
    ...limits.map((limit) => el("p", {}, `Limit: ${limit}`)),
  );
}
