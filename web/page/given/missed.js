// Finds the place at which the report misses a file or a folder that arrives.

/** @import { Item, Position, Seen } from "./item.js" */
import { hostsIn, pathOf, rootOf } from "./list.js";

/**
 * @param {Item} item
 * @param {Item[]} items
 * @param {Seen} seen
 * @param {Item[]} together all that came with it
 * @returns {Position | undefined}
 */
export function missedPlace(item, items, { missing, isArchive, paths }, together) {
  const guests = items.filter(({ wasMissed, role }) => wasMissed && role !== "unused");
  const taken = new Set(guests.map((guest) => pathOf(guest, items)));
  const free = Object.keys(missing).filter((path) => !taken.has(path));
  const named = item.isFolder ? foldersFor(item, free) : filesFor(item, free);
  const fits = (/** @type {string} */ path) => item.sha256 !== undefined && missing[path] === item.sha256;
  const earlier = guests.filter(
    ({ name, id }) => firstName(name) === firstName(item.name) && !together.some((other) => other.id === id),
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
      host: replaced.host,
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
export function firstName(name) {
  return name.replace(/ ?\(\d+\)(?=\.|$)/, "");
}

/**
 * @param {Item} file
 * @param {string[]} missing
 */
function filesFor({ name }, missing) {
  const exact = missing.filter((path) => endsIn(path, name));
  return exact.length > 0 ? exact : missing.filter((path) => endsIn(path, firstName(name)));
}

/**
 * A folder may bring more than was missed, and nothing that is added ever stands in for a file of the evidence.
 * @param {Item} folder
 * @param {string} place
 * @param {Seen["paths"]} paths
 */
function alreadyThere({ entries }, place, paths) {
  const present = new Set(paths.split("\0"));
  return entries.map(({ path }) => path).filter((path) => present.has(`${place}/${path}`));
}

/**
 * Gives the paths at which a folder would bring a missing file.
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
 * Translates a path of the report. One that lies in no folder or archive stands at the top.
 * @param {string} path
 * @param {Item[]} items
 * @param {boolean} isArchive
 * @returns {Position}
 */
function positionOf(path, items, isArchive) {
  for (const host of hostsIn(items)) {
    const root = host.isFolder ? rootOf(host, items) : "";
    if ((host.isFolder || isArchive) && (root === "" || path.startsWith(`${root}/`)))
      return { role: "addition", host: host.id, place: root === "" ? path : path.slice(root.length + 1) };
  }
  return { role: "evidence", place: path };
}
