// Puts the sections of a report in order.

/** @import { Item } from "../given/item.js" */
/** @import { Answer } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
/** @import { Accept } from "./accept.js" */
import { compareView } from "./compare.js";
import { el, section } from "./dom.js";
import { exportView } from "./export.js";
import { filesView } from "./files.js";
import { groupViews } from "./groups.js";
import { longList } from "./list.js";
import { mapView } from "./map.js";
import { repeatView } from "./repeat.js";
import { sourceOpener } from "./source.js";
import { summariesView } from "./summaries.js";
import { unusedChecksumView, verdictView } from "./verdict.js";
import { WriteUpReader } from "./writeup/reader.js";

/**
 * @param {string} name
 * @param {Result} result
 * @param {HTMLElement} record the section about the service: the recorded result, or the form that sends the files
 * @param {{ items: Item[], accept: Accept, onChange: (items: Item[]) => void }} [given] the user's items and the ways to change them; absent for a recorded report
 */
export function reportView(name, result, record, given) {
  const { answer } = result;
  const open = sourceOpener(result);
  const reader = answer.writeUps.length > 0 ? new WriteUpReader(result, open) : undefined;
  const { problems, others } = groupViews(answer, {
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
      exportView(name, result),
      given !== undefined && unusedChecksumView(given.items, given.onChange),
    ),
    record.id === "recorded" && record,
    leads && writeUp,
    problems.length > 0 &&
      section(
        "attention",
        "What needs attention",
        canAccept &&
          el(
            "p",
            { class: "quiet" },
            "Where a problem needs a decision, fix it or accept it. An accepted problem does not count against the verdict.",
          ),
        ...problems,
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
    given !== undefined && repeatView(given.items, result),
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

/** @param {string[]} paths */
function leftOutView(paths) {
  const list = longList(paths, (path) => el("li", {}, el("code", {}, path)));
  return section("left-out", "Left out of the check", el("div", { class: "group" }, list));
}
