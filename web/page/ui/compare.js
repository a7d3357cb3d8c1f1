// The section that compares the checked files with an earlier version of them.

/** @import { Arrival } from "../given/item.js" */
/** @import { Bundle, Comparison } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { fromFiles, fromFolder } from "../given/gather.js";
import { bundleOf, nameOf } from "../given/list.js";
import { withArrivals } from "../given/suggest.js";
import { button, el, onPick, section } from "./dom.js";
import { namedAfter, saveAs } from "./download.js";
import { longList } from "./list.js";
import { breakable } from "./wrapping.js";

/**
 * @param {string} name the name of the evidence
 * @param {Result} result
 */
export function compareView(name, { compare }) {
  const outcome = el("div", { id: "comparison", role: "status" });
  const folder = el("input", { id: "earlier-folder", type: "file", webkitdirectory: "" });
  const files = el("input", { id: "earlier-files", type: "file", multiple: "" });

  /** @param {Arrival[]} picked */
  const show = async (picked) => {
    folder.disabled = files.disabled = true;
    outcome.replaceChildren(el("p", { class: "quiet" }, "Comparing…"));
    try {
      const earlier = withArrivals([], picked);
      const comparison = await compare(/** @type {Bundle} */ (bundleOf(earlier)));
      outcome.replaceChildren(...comparisonViews(name, nameOf(earlier), comparison));
    } catch (error) {
      outcome.replaceChildren(el("p", { class: "outcome" }, /** @type {Error} */ (error).message));
    }
    folder.disabled = files.disabled = false;
  };
  onPick(folder, (picked) => show(fromFolder(picked)));
  onPick(files, (picked) => show(fromFiles(picked)));

  return section(
    "compare",
    "Compare with an earlier version",
    el(
      "div",
      { class: "card compare" },
      el(
        "div",
        { class: "pickers" },
        el("label", { class: "button" }, "Choose the earlier folder", folder),
        el("label", { class: "button" }, "Choose an archive or JSON report", files),
      ),
      outcome,
    ),
  );
}

/**
 * @param {string} name
 * @param {string} earlier
 * @param {Comparison} comparison
 */
function comparisonViews(name, earlier, { sections, notes, text }) {
  const words = sections.length > 0 ? "What has changed since " : "Nothing has changed since ";
  const paragraphs = [`${name}: ${words}${earlier}\n`, text, ...notes.map((note) => `${note}\n`)];
  const save = () =>
    saveAs(namedAfter(name, "comparison.txt"), new Blob([paragraphs.filter(Boolean).join("\n")]));
  return [
    el("p", { class: "outcome" }, words, el("code", {}, earlier)),
    ...sections.flatMap(({ title, lines, more }) => [
      el("h3", { class: "label" }, title),
      longList(lines, (line) => el("li", {}, el("code", {}, ...breakable(line))), 8, more),
    ]),
    ...notes.map((note) => el("p", { class: "quiet" }, note)),
    button({ id: "download-comparison", class: "button" }, save, "Save the comparison"),
  ];
}
