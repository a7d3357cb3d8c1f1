/** @import { Answer } from "../protocol.js" */
/** @import { Open } from "./source.js" */
import { rowsOf } from "../filetree.js";
import { mark } from "./coverage.js";
import { button, el } from "./dom.js";
import { count, number } from "./format.js";
import { TreeView } from "./tree.js";

/** A bundle of up to this many files shows them all from the start. */
const SMALL = 30;

/**
 * The file tree, with its search and filters.
 * @param {Answer} answer
 * @param {Open} open
 */
export function filesView({ files, review: { coverage } }, open) {
  const paths = files.paths.split("\0");
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: "Search by name",
    "aria-label": "Search the files by name",
  });
  const tally = el("p", { class: "quiet", role: "status" });
  /** @type {Set<number>} */
  const chosen = new Set();
  /** @type {Set<string>} the folders that the user opened or closed */
  const toggled = new Set();

  const update = () => {
    const sought = search.value.trim().toLowerCase();
    const isNarrowed = sought !== "" || chosen.size > 0;
    let found = 0;
    const isWanted = (/** @type {number} */ i) => {
      const wanted =
        (chosen.size === 0 || chosen.has(Number(files.shares[i]))) &&
        (sought === "" || (paths[i] ?? "").toLowerCase().includes(sought));
      found += Number(wanted);
      return wanted;
    };
    tree.show(
      rowsOf(
        paths,
        files.shares,
        isWanted,
        (folder) => (isNarrowed || paths.length <= SMALL) !== toggled.has(folder),
      ),
    );
    tally.textContent = isNarrowed ? `${number(found)} of ${count(paths.length, "file")}` : "";
  };
  const narrow = () => {
    toggled.clear();
    update();
    tree.moveTo(0);
  };
  const tree = new TreeView(coverage, (row) => {
    if (row.files === undefined) return open(row.path, 0);
    if (!toggled.delete(row.path)) toggled.add(row.path);
    update();
  });
  const filters = coverage.map(({ status, label, files: inShare }, share) => {
    const toggle = () => {
      if (!chosen.delete(share)) chosen.add(share);
      filter.ariaPressed = String(chosen.has(share));
      narrow();
    };
    const filter = button(
      { "data-filter": status, "aria-pressed": "false" },
      toggle,
      mark(status),
      `${number(inShare)} ${label}`,
    );
    return filter;
  });
  search.addEventListener("input", narrow);
  update();
  return el(
    "div",
    { class: "card files" },
    el("div", { class: "filters" }, search, ...filters),
    tree.element,
    tally,
  );
}
