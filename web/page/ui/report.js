/** @import { Item } from "../given/item.js" */
/** @import { Answer } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
/** @import { Accept } from "./decisions.js" */
import { compareView } from "./compare.js";
import { coverageView } from "./coverage.js";
import { policyView, unusedChecksumView } from "./decisions.js";
import { button, el, section } from "./dom.js";
import { filesView } from "./files.js";
import { count, size } from "./format.js";
import { groupViews } from "./groups.js";
import { longList } from "./list.js";
import { mapView } from "./map.js";
import { sourceOpener } from "./source.js";
import { summariesView } from "./summaries.js";
import { takeawayView } from "./takeaway.js";
import { WriteUpReader } from "./writeup/reader.js";

/**
 * @param {string} name
 * @param {Result} result
 * @param {HTMLElement} record what the service has, or the offer to send it there
 * @param {{ items: Item[], accept: Accept, onChange: (items: Item[]) => void }} [given] what it is a report of, unless it is a recorded one
 */
export function reportView(name, result, record, given) {
  const { answer } = result;
  const open = sourceOpener(result);
  const reader = answer.writeUps.length > 0 ? new WriteUpReader(result, open) : undefined;
  const { pressing, others } = groupViews(answer, {
    open,
    reveal: (figure) => reader?.reveal(figure),
    accept: given?.accept,
  });
  const writeUp = reader?.element ?? false;
  const leads = writeUpLeads(answer);
  const canAccept = given !== undefined && answer.review.groups.some(({ level }) => level === "reservation");
  const report = el(
    "article",
    { class: "report", "aria-labelledby": "verdict-title", "aria-describedby": "headline" },
    verdictView(
      name,
      answer,
      takeawayView(name, result),
      given !== undefined && unusedChecksumView(given.items, given.onChange),
    ),
    record.id === "recorded" && record,
    leads && writeUp,
    pressing.length > 0 &&
      section(
        "attention",
        "What needs attention",
        canAccept &&
          el(
            "p",
            { class: "quiet" },
            "Where a problem needs a decision, fix it or accept it. An accepted problem does not count against the verdict.",
          ),
        ...pressing,
      ),
    !leads && writeUp,
    answer.summaries.length > 0 &&
      section("summaries", "What the documents say", summariesView(answer.summaries, open)),
    answer.map.some(({ kind }) => kind !== "nothing") &&
      section("map", "Which checksums and signatures cover which files", mapView(answer.map, open)),
    others.length > 0 && section("notes", "Notes", ...others),
    (answer.bundle.files > 1 || answer.review.missing.length > 0) &&
      section("tree", "Files", filesView(answer, open)),
    compareView(name, result),
    given !== undefined && policyView(given.items, result),
    record.id !== "recorded" && record,
    answer.leftOut.length > 0 && leftOutView(answer.leftOut),
    el(
      "p",
      { class: "fingerprint" },
      el("span", { class: "label" }, "Bundle digest"),
      el("code", { class: "digest" }, answer.bundle.digest),
      el(
        "span",
        { class: "quiet" },
        "This is one checksum for all the files and their paths. Use it to tell whether two copies are the same.",
      ),
    ),
  );
  report.addEventListener("keydown", (event) => reader?.onKey(event));
  return report;
}

/**
 * The write-up comes first where figures differ, or where they are all that could be checked. Only a failure matters more.
 * @param {Answer} answer
 */
function writeUpLeads({ review: { verdict }, writeUps }) {
  return verdict !== "fail" && (verdict === "unproven" || writeUps.some(({ differs }) => differs > 0));
}

/**
 * @param {string} name
 * @param {Answer} answer
 * @param {HTMLElement} takeaway
 * @param {HTMLElement | false} notice
 */
function verdictView(name, { review, bundle, writeUps }, takeaway, notice) {
  const differs = writeUps.some(({ differs }) => differs > 0);
  const toFirst = () => document.getElementById("write-up")?.scrollIntoView();
  return el(
    "section",
    { id: "verdict", class: "card", "data-verdict": review.verdict },
    el(
      "header",
      {},
      el("span", { class: "hallmark", "aria-hidden": "true" }),
      el(
        "div",
        {},
        el("h2", { id: "verdict-title" }, review.verdict),
        el("p", { class: "meaning" }, review.meaning),
      ),
      el(
        "p",
        { class: "subject" },
        el("code", {}, name),
        el("span", {}, `${count(bundle.files, "file")}, ${size(bundle.bytes)}`),
      ),
    ),
    el("p", { id: "headline", class: "headline" }, review.headline),
    notice,
    coverageView(review),
    review.figures !== "" &&
      el(
        "p",
        { id: "figures", class: differs ? "differing" : "" },
        review.figures,
        differs && " ",
        differs && button({ class: "link" }, toFirst, "Show what differs"),
      ),
    el("footer", {}, el("p", { class: "caveat" }, review.caveat), takeaway),
  );
}

/** @param {string[]} paths */
function leftOutView(paths) {
  const list = longList(paths, (path) => el("li", {}, el("code", {}, path)));
  return section("left-out", "Left out of the check", el("div", { class: "group" }, list));
}
