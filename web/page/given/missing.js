// Decides whether a new file or folder is one that the report lists as missing, and at which path.

/** @import { Item, Position, LastCheck } from "./item.js" */
import { pathOf, possibleParents, rootOf } from "./list.js";

/**
 * @param {Item} item
 * @param {Item[]} items
 * @param {LastCheck} lastCheck
 * @param {Item[]} together the items that were given in the same drop
 * @returns {Position | undefined}
 */
export function positionIfMissing(item, items, { missing, isArchive, paths }, together) {
  const supplied = items.filter(({ wasMissing, role }) => wasMissing && role !== "unused");
  const taken = new Set(supplied.map((other) => pathOf(other, items)));
  const free = Object.keys(missing).filter((path) => !taken.has(path));
  const named = item.isFolder ? foldersFor(item, free) : filesFor(item, free);
  const fits = (/** @type {string} */ path) => item.sha256 !== undefined && missing[path] === item.sha256;
  const earlier = supplied.filter(
    ({ name, id }) =>
      withoutCopyNumber(name) === withoutCopyNumber(item.name) && !together.some((other) => other.id === id),
  );
  // A second copy takes the place of the first, so that giving a file twice changes nothing.
  const copy = earlier.find(({ sha256 }) => sha256 !== undefined && sha256 === item.sha256);
  const path = named.find(fits) ?? (copy ? undefined : named[0]);
  if (path !== undefined) {
    const skipped = item.isFolder ? alreadyThere(item, path, paths) : undefined;
    return {
      ...positionOf(path, items, isArchive),
      skipped,
      reason: "This was listed as missing, so it was put at the expected path.",
    };
  }
  const replaced = copy ?? earlier.at(-1);
  return (
    replaced && {
      role: replaced.role,
      parent: replaced.parent,
      place: replaced.place,
      skipped: replaced.skipped,
      reason: "This replaces the copy that you added earlier.",
    }
  );
}

/**
 * Browsers save a second download as "name (1).ext".
 * @param {string} name
 */
export function withoutCopyNumber(name) {
  return name.replace(/ ?\(\d+\)(?=\.|$)/, "");
}

/**
 * @param {Item} file
 * @param {string[]} missing
 */
function filesFor({ name }, missing) {
  const exact = missing.filter((path) => endsIn(path, name));
  return exact.length > 0 ? exact : missing.filter((path) => endsIn(path, withoutCopyNumber(name)));
}

/**
 * Returns the files of an added folder whose paths are taken. An addition must never replace a file of the evidence.
 * @param {Item} folder
 * @param {string} place
 * @param {LastCheck["paths"]} paths
 */
function alreadyThere({ entries }, place, paths) {
  const present = new Set(paths.split("\0"));
  return entries.map(({ path }) => path).filter((path) => present.has(`${place}/${path}`));
}

/**
 * Returns each path at which the folder would supply a missing file.
 * @param {Item} folder
 * @param {string[]} missing
 */
function foldersFor({ name, entries }, missing) {
  const inside = new Set(entries.map(({ path }) => path.normalize()));
  return missing.flatMap((path) => {
    const parts = path.split("/");
    const at = parts.findIndex(
      (part, i) =>
        endsIn(part, name) &&
        inside.has(
          parts
            .slice(i + 1)
            .join("/")
            .normalize(),
        ),
    );
    return at < 0 ? [] : [parts.slice(0, at + 1).join("/")];
  });
}

/**
 * @param {string} path
 * @param {string} name
 */
function endsIn(path, name) {
  return `/${path.normalize()}`.endsWith(`/${name.normalize()}`);
}

/**
 * Turns a path of the report into a position. A path outside every folder and archive becomes evidence of its own.
 * @param {string} path
 * @param {Item[]} items
 * @param {boolean} isArchive
 * @returns {Position}
 */
function positionOf(path, items, isArchive) {
  for (const parent of possibleParents(items)) {
    const root = parent.isFolder ? rootOf(parent, items) : "";
    if ((parent.isFolder || isArchive) && (root === "" || path.startsWith(`${root}/`)))
      return { role: "addition", parent: parent.id, place: root === "" ? path : path.slice(root.length + 1) };
  }
  return { role: "evidence", place: path };
}
