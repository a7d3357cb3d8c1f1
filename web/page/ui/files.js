/** @import { Answer } from "../protocol.js" */
/** @import { Open } from "./source.js" */
import { rowsOf } from "../filetree.js";
import { searchIn } from "../search.js";
import { mark } from "./coverage.js";
import { button, el } from "./dom.js";
import { count, number } from "./format.js";
import { longList } from "./list.js";
import { TreeView } from "./tree.js";
import { breakable } from "./wrapping.js";

/** A bundle of up to this many files shows them all from the start. */
const MOST_FILES_EXPANDED = 30;

/**
 * The file tree, with its search and filters.
 * @param {Answer} answer
 * @param {Open} open
 */
export function filesView({ files, missing = {}, review: { coverage } }, open) {
  const paths = files.paths.split("\0");
  const absent = Object.keys(missing);
  const [findFiles, findAbsent] = [searchIn(paths), searchIn(absent)];
  const search = el("input", {
    id: "search",
    type: "search",
    placeholder: "Search for a file name or name:line",
    "aria-label": "Search the files by name",
  });
  const tally = el("p", { class: "quiet", role: "status" });
  const notHere = el("div", { id: "not-here" });
  /** @type {Set<number>} */
  const chosen = new Set();
  /** @type {Set<string>} the folders that the user opened or closed */
  const toggled = new Set();

  /** @type {number[]} */
  let found = [];
  let line = 0;

  const update = () => {
    const query = search.value.trim();
    const isFiltered = query !== "" || chosen.size > 0;
    const matches = findFiles(query);
    found = matches.indexes.filter((i) => chosen.size === 0 || chosen.has(Number(files.shares[i])));
    line = matches.line;
    tree.show(
      rowsOf(
        paths,
        files.shares,
        found,
        (folder) => (isFiltered || paths.length <= MOST_FILES_EXPANDED) !== toggled.has(folder),
      ),
    );
    const opens = line > 0 && found.length > 0 ? `, to open at line ${number(line)}` : "";
    const missed = query === "" ? [] : findAbsent(query).indexes.map((i) => absent[i] ?? "");
    const besides = missed.length > 0 ? `, and ${number(missed.length)} missing` : "";
    tally.textContent = isFiltered
      ? `${number(found.length)} of ${count(paths.length, "file")}${opens}${besides}`
      : "";
    notHere.replaceChildren(missed.length > 0 ? longList(missed, absentView) : "");
  };
  const applyFilters = () => {
    toggled.clear();
    update();
    tree.moveTo(0);
  };
  const tree = new TreeView(coverage, (row) => {
    if (row.files === undefined) return open(row.path, line);
    if (!toggled.delete(row.path)) toggled.add(row.path);
    update();
  });
  const filters = coverage.map(({ status, label, files: inShare }, share) => {
    const toggle = () => {
      if (!chosen.delete(share)) chosen.add(share);
      filter.ariaPressed = String(chosen.has(share));
      applyFilters();
    };
    const filter = button(
      { "data-filter": status, "aria-pressed": "false" },
      toggle,
      mark(status),
      `${number(inShare)} ${label}`,
    );
    return filter;
  });
  search.addEventListener("input", applyFilters);
  search.addEventListener("keydown", (event) => {
    const only = found.length === 1 ? paths[found[0] ?? 0] : undefined;
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // or the key would go on to press the dialog's button
    if (only === undefined) tree.element.focus();
    else open(only, line);
  });
  update();
  return el(
    "div",
    { class: "card files" },
    el("div", { class: "filters" }, search, ...filters),
    tree.element,
    notHere,
    tally,
  );
}

/** @param {string} path */
function absentView(path) {
  return el(
    "li",
    {},
    mark("absent"),
    el("code", {}, ...breakable(path)),
    el("span", { class: "quiet" }, " has a checksum but is missing"),
  );
}
