// Suggests a role and a place for what arrives. The list shows each suggestion with its reason, and the user can change it.

/** @import { Arrival, Item, Position, Seen } from "./item.js" */
import { hostsIn, inRole, moved, restored, setAside, withoutEvidence } from "./list.js";
import { firstName, missedPlace } from "./missed.js";

const ARCHIVE = /\.(zip|tar|tgz|tbz2?|txz|tzst|tar\.\w+|whl|jar|crate)$/i;
const LIST = /sums?(\.txt)?$|\.(sha\d*|md5|b[23])$/i;
const SIGNATURE = /\.(asc|sig|sign|gpg|minisig|sigstore(\.json)?|intoto\.jsonl|attestation|provenance)$/i;
const WRITE_UP = /\.(md|markdown|txt|html?|rst|tex|ipynb)$/i;

/** @type {Seen} */
export const NOTHING_SEEN = { missing: {}, isArchive: false, paths: "" };

const QUICKLY_CHECKED = 256 << 20;

let lastID = 0;

/**
 * @param {Item[]} items
 * @param {Arrival[]} arrivals that came together
 * @param {Seen} [seen] what the check of these items found, if it has ended
 * @returns {Item[]}
 */
export function withArrivals(items, arrivals, seen) {
  const own = items.filter(({ isSample }) => !isSample);
  let list = arrivals.some(({ isSample }) => isSample)
    ? setAside(own, () => true, "This was set aside when you opened the sample.")
    : items;
  /** @type {Item[]} */
  const newcomers = arrivals.map((arrival) => ({
    ...arrival,
    id: ++lastID,
    role: "unused",
    place: arrival.name,
  }));
  const material = newcomers.filter(({ isMeant }) => !isMeant);
  const known =
    seen && list.some(({ role, isSample }) => role === "evidence" && !isSample) ? seen : NOTHING_SEEN;
  const digests = Object.values(known.missing);
  // Beside an archive, a key would keep that from being opened.
  const isByItself = material.every(({ suits }) => suits) || material.some(isArchive);
  /** @type {Item[]} */
  const unplaced = [];
  // Those that are known by their digests choose first.
  const rank = (/** @type {Item} */ { sha256 }) => Number(!sha256 || !digests.includes(sha256));
  for (const item of material.toSorted((a, b) => rank(a) - rank(b))) {
    const position = missedPlace(item, list, known, material);
    if (position) list = put(list, { ...item, wasMissed: true }, position);
    else if (item.suits && isByItself) list = [...list, item];
    else unplaced.push(item);
  }
  if (unplaced.length > 0) list = withUnplaced(list, unplaced, seen);
  for (const item of newcomers) {
    if (item.isMeant && item.suits) list = put(list, item, { role: item.suits, place: item.name });
  }
  return list;
}

/**
 * Where a file goes depends on what the report misses, so it waits for a check under way, unless that takes long.
 * @param {Arrival[]} arrivals
 * @param {Item[]} items
 */
export function needsReport(arrivals, items) {
  const entries = inRole(items, "evidence").flatMap((item) => item.entries);
  const bytes = entries.reduce((sum, { file }) => sum + file.size, 0);
  return bytes <= QUICKLY_CHECKED && arrivals.some(({ isMeant, isSample }) => !isMeant && !isSample);
}

/**
 * Adds an item in place of its earlier copy, or of what stands at the same path.
 * @param {Item[]} items
 * @param {Item} item
 * @param {Position} position
 */
function put(items, item, position) {
  const hasPath = position.role === "evidence" || position.role === "addition";
  const isSame = (/** @type {Item} */ old) =>
    old.role === position.role &&
    (hasPath
      ? old.place === position.place && old.host === position.host
      : old.text === item.text && (old.role !== "identity" || old.name === item.name));
  return moved([...items.filter((old) => !isSame(old)), item], item, position);
}

/**
 * @param {Item[]} items
 * @param {Item[]} newcomers that the report does not miss
 * @param {Seen} [seen]
 */
function withUnplaced(items, newcomers, seen) {
  let list = items;
  if (startsAnew(items, newcomers, seen)) {
    const earlier = items.filter(({ isSample, formerRole }) => !isSample && !formerRole);
    list = withoutEvidence(earlier, "This was set aside when you chose other files to check.");
    list = restored(
      list,
      inRole(items, "digest")
        .filter((digest) => isFor(digest, newcomers, items))
        .map(({ id }) => id),
    );
  }
  const [host] =
    inRole(list, "evidence").length === 1 ? hostsIn(list).filter((item) => isOpened(item, seen)) : [];
  const reasons = newcomers.map((item) => host && reasonToStandBeside(host, item, seen));
  // What comes together stays together.
  const joins = host && !newcomers.some(isBundle) && !reasons.some(Boolean);
  for (const [i, item] of newcomers.entries()) {
    const place = item.name;
    list = joins
      ? put(list, item, {
          role: "addition",
          host: host.id,
          place,
          reason: `This was not listed as missing, so it was put at the top level of ${host.name}.`,
        })
      : put(list, item, { role: "evidence", place, reason: reasons[i] });
  }
  return list;
}

/**
 * Tells other evidence from more of the same.
 * @param {Item[]} items
 * @param {Item[]} newcomers
 * @param {Seen} [seen]
 */
function startsAnew(items, newcomers, seen) {
  const evidence = inRole(items, "evidence");
  const [first] = evidence;
  if (!first || newcomers.every(({ isPasted }) => isPasted)) return false;
  const replaces = (/** @type {Item} */ old) =>
    newcomers.some(({ name }) => firstName(name) === firstName(old.place));
  if (first.isSample || evidence.every(replaces)) return true;
  if (newcomers.every((item) => evidence.some(({ place }) => place === item.name))) return false;
  // Lists and signatures wait for their download, in whatever order it all comes.
  if (evidence.every(isVoucher) || newcomers.every(isCompanion)) return false;
  if (newcomers.some(isArchive)) return true;
  const decided = newcomers.some(isBundle) ? ["digest", "allowance"] : ["digest"];
  if (items.some(({ role }) => decided.includes(role))) return true;
  const wasLoneArchive = evidence.length === 1 && !first.isFolder && isOpened(first, seen);
  return (
    newcomers.some(({ isFolder }) => isFolder) &&
    (wasLoneArchive || !evidence.some((item) => item.isFolder || isCompanion(item)))
  );
}

/**
 * A checksum stays for a file that it names, and for another try at the same download.
 * @param {Item} digest
 * @param {Item[]} newcomers
 * @param {Item[]} items
 */
function isFor({ text }, newcomers, items) {
  const earlier = inRole(items, "evidence").map(({ name }) => firstName(name));
  return newcomers.some(
    ({ name, isFolder }) =>
      !isFolder && (earlier.includes(firstName(name)) || text.includes(firstName(name))),
  );
}

/**
 * A file joins a folder or an archive, unless it is about that from outside, or would have to replace one of its files.
 * @param {Item} host
 * @param {Item} item
 * @param {Seen} [seen]
 */
function reasonToStandBeside(host, { name, text }, seen) {
  const statesDigest = text
    .split("\n")
    .some((line) => line.includes(firstName(host.name)) && /[0-9a-f]{32}/i.test(line));
  const mentions = (/** @type {string} */ word) => text.includes(word) || text.includes(encodeURI(word));
  const isAbout = host.isFolder
    ? WRITE_UP.test(name) && mentions(`${host.name}/`)
    : SIGNATURE.test(name) || name.startsWith(host.name) || statesDigest;
  if (isAbout) return `This refers to ${host.name}, so it was put next to it and not inside it.`;
  if (
    host.entries.some(({ path }) => path === name) ||
    (!host.isFolder && `\0${seen?.paths}\0`.includes(`\0${name}\0`))
  )
    return `${host.name} already has a file with this name, so this one was put next to it.`;
  return undefined;
}

/**
 * @param {Item} item
 * @param {Seen} [seen]
 */
function isOpened(item, seen) {
  return item.isFolder || (seen ? seen.isArchive : isArchive(item));
}

/** @param {Item} item */
export function isArchive({ isFolder, name }) {
  return !isFolder && ARCHIVE.test(name);
}

/** @param {Item} item */
function isBundle(item) {
  return item.isFolder || isArchive(item);
}

/**
 * Whether a file is of a kind that comes with other files.
 * @param {Item} item
 */
function isCompanion(item) {
  return isVoucher(item) || (!item.isFolder && WRITE_UP.test(item.name));
}

/** @param {Item} item */
function isVoucher({ isFolder, name }) {
  return !isFolder && (LIST.test(name) || SIGNATURE.test(name));
}
