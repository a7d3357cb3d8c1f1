/** @import { Review, Summary } from "../protocol.js" */
import { coverageView } from "./coverage.js";
import { el } from "./dom.js";
import { count, size } from "./format.js";
import { groupViews, longList } from "./groups.js";
import { summariesView } from "./summaries.js";

/**
 * @param {string} name
 * @param {Summary} summary
 * @param {string} reportURL
 */
export function reportView(name, summary, reportURL) {
  const { review, leftOut } = summary;
  return el(
    "article",
    { class: "report", "aria-labelledby": "verdict-title" },
    el(
      "section",
      { id: "verdict", class: "card", "data-verdict": review.verdict },
      el(
        "p",
        { class: "subject" },
        el("code", {}, name),
        el("span", {}, `${count(summary.files, "file")}, ${size(summary.bytes)}`),
      ),
      ...verdictView(review),
      coverageView(summary),
      el("p", { class: "caveat" }, review.caveat),
    ),
    ...groupViews(review.groups ?? []),
    summary.documents.length > 0 && summariesView(summary.documents),
    leftOut !== undefined && leftOutView(leftOut),
    takeawayView(summary.digest, reportURL),
  );
}

/** @param {Review} review */
function verdictView({ verdict, meaning, headline }) {
  return [
    el(
      "header",
      {},
      el("span", { class: "hallmark", "aria-hidden": "true" }),
      el("div", {}, el("h2", { id: "verdict-title" }, verdict), el("p", { class: "meaning" }, meaning)),
    ),
    el("p", { class: "headline" }, headline),
  ];
}

/** @param {string[]} paths */
function leftOutView(paths) {
  return el(
    "details",
    { id: "left-out", class: "group", open: "" },
    el("summary", {}, el("h3", {}, "Left out, as no part of the bundle")),
    longList(paths, (path) => el("li", {}, el("code", {}, path))),
  );
}

/**
 * @param {string} digest
 * @param {string} reportURL
 */
function takeawayView(digest, reportURL) {
  return el(
    "footer",
    { class: "takeaway" },
    el("p", {}, el("span", { class: "label" }, "Bundle digest"), el("code", { class: "digest" }, digest)),
    el(
      "a",
      { id: "download-json", class: "button", href: reportURL, download: "assay-report.json" },
      "Download the report (JSON)",
    ),
  );
}
