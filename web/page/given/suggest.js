// Suggests a role and a path for each new item. The list shows each suggestion with its reason, and the user can change it.

/** @import { Arrival, Item, Position, LastCheck } from "./item.js" */
import { inRole, moved, possibleParents, restored, setAside, withoutEvidence } from "./list.js";
import { positionIfMissing, withoutCopyNumber } from "./missing.js";

const ARCHIVE = /\.(zip|tar|tgz|tbz2?|txz|tzst|tar\.\w+|whl|jar|crate)$/i;
const LIST = /sums?(\.txt)?$|\.(sha\d*|md5|b[23])$/i;
const SIGNATURE = /\.(asc|sig|sign|gpg|minisig|sigstore(\.json)?|intoto\.jsonl|attestation|provenance)$/i;
const WRITE_UP = /\.(md|markdown|txt|html?|rst|tex|ipynb)$/i;

/** @type {LastCheck} */
export const EMPTY_CHECK = { missing: {}, isArchive: false, paths: "" };

const MOST_BYTES_TO_WAIT_FOR = 256 << 20;

let lastID = 0;

/**
 * @param {Item[]} items
 * @param {Arrival[]} arrivals that came together
 * @param {LastCheck} [lastCheck] what the check of these items found, if it has ended
 * @returns {Item[]}
 */
export function withArrivals(items, arrivals, lastCheck) {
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
  const unconfirmed = newcomers.filter(({ isConfirmed }) => !isConfirmed);
  const known =
    lastCheck && list.some(({ role, isSample }) => role === "evidence" && !isSample)
      ? lastCheck
      : EMPTY_CHECK;
  const digests = Object.values(known.missing);
  // A key that came with an archive is not made evidence, since an archive is opened only if it is alone.
  const offersSettings = unconfirmed.every(({ usableAs }) => usableAs) || unconfirmed.some(isArchive);
  /** @type {Item[]} */
  const unplaced = [];
  // Files whose digest is that of a missing file are placed first.
  const rank = (/** @type {Item} */ { sha256 }) => Number(!sha256 || !digests.includes(sha256));
  for (const item of unconfirmed.toSorted((a, b) => rank(a) - rank(b))) {
    const position = positionIfMissing(item, list, known, unconfirmed);
    if (position) list = put(list, { ...item, wasMissing: true }, position);
    else if (item.usableAs && offersSettings) list = [...list, item];
    else unplaced.push(item);
  }
  if (unplaced.length > 0) list = withUnplaced(list, unplaced, lastCheck);
  for (const item of newcomers) {
    if (item.isConfirmed && item.usableAs) list = put(list, item, { role: item.usableAs, place: item.name });
  }
  return list;
}

/**
 * Whether new files should wait for the running check, which tells what is missing. They do not wait for a long one.
 * @param {Arrival[]} arrivals
 * @param {Item[]} items
 */
export function shouldWaitForCheck(arrivals, items) {
  const entries = inRole(items, "evidence").flatMap((item) => item.entries);
  const bytes = entries.reduce((sum, { file }) => sum + file.size, 0);
  return (
    bytes <= MOST_BYTES_TO_WAIT_FOR && arrivals.some(({ isConfirmed, isSample }) => !isConfirmed && !isSample)
  );
}

/**
 * Adds an item in place of its earlier copy, or of the item at the same path.
 * @param {Item[]} items
 * @param {Item} item
 * @param {Position} position
 */
function put(items, item, position) {
  const hasPath = position.role === "evidence" || position.role === "addition";
  const isSame = (/** @type {Item} */ old) =>
    old.role === position.role &&
    (hasPath
      ? old.place === position.place && old.parent === position.parent
      : old.text === item.text && (old.role !== "identity" || old.name === item.name));
  return moved([...items.filter((old) => !isSame(old)), item], item, position);
}

/**
 * @param {Item[]} items
 * @param {Item[]} newcomers that are not listed as missing
 * @param {LastCheck} [lastCheck]
 */
function withUnplaced(items, newcomers, lastCheck) {
  let list = items;
  if (replacesEvidence(items, newcomers, lastCheck)) {
    const earlier = items.filter(({ isSample, formerRole }) => !isSample && !formerRole);
    list = withoutEvidence(earlier, "This was set aside when you chose other files to check.");
    list = restored(
      list,
      inRole(items, "digest")
        .filter((digest) => checksumAppliesTo(digest, newcomers, items))
        .map(({ id }) => id),
    );
  }
  const [parent] =
    inRole(list, "evidence").length === 1
      ? possibleParents(list).filter((item) => isOpened(item, lastCheck))
      : [];
  const reasons = newcomers.map((item) => parent && reasonToKeepOutside(parent, item, lastCheck));
  // Files that were dropped together either all go into the parent, or all next to it.
  const joins = parent && !newcomers.some(isBundle) && !reasons.some(Boolean);
  for (const [i, item] of newcomers.entries()) {
    const place = item.name;
    list = joins
      ? put(list, item, {
          role: "addition",
          parent: parent.id,
          place,
          reason: `This was not listed as missing, so it was put at the top level of ${parent.name}.`,
        })
      : put(list, item, { role: "evidence", place, reason: reasons[i] });
  }
  return list;
}

/**
 * Whether the new items replace the current evidence. Otherwise they are added to it.
 * @param {Item[]} items
 * @param {Item[]} newcomers
 * @param {LastCheck} [lastCheck]
 */
function replacesEvidence(items, newcomers, lastCheck) {
  const evidence = inRole(items, "evidence");
  const [first] = evidence;
  if (!first || newcomers.every(({ isPasted }) => isPasted)) return false;
  const replaces = (/** @type {Item} */ old) =>
    newcomers.some(({ name }) => withoutCopyNumber(name) === withoutCopyNumber(old.place));
  if (first.isSample || evidence.every(replaces)) return true;
  if (newcomers.every((item) => evidence.some(({ place }) => place === item.name))) return false;
  // A download and its checksum lists and signatures belong together, in whatever order they are given.
  if (evidence.every(isListOrSignature) || newcomers.every(isCompanion)) return false;
  if (newcomers.some(isArchive)) return true;
  const decided = newcomers.some(isBundle) ? ["digest", "allowance"] : ["digest"];
  if (items.some(({ role }) => decided.includes(role))) return true;
  const wasLoneArchive = evidence.length === 1 && !first.isFolder && isOpened(first, lastCheck);
  return (
    newcomers.some(({ isFolder }) => isFolder) &&
    (wasLoneArchive || !evidence.some((item) => item.isFolder || isCompanion(item)))
  );
}

/**
 * Whether an expected checksum applies to new evidence: it names the file, or the file was downloaded again.
 * @param {Item} digest
 * @param {Item[]} newcomers
 * @param {Item[]} items
 */
function checksumAppliesTo({ text }, newcomers, items) {
  const earlier = inRole(items, "evidence").map(({ name }) => withoutCopyNumber(name));
  return newcomers.some(
    ({ name, isFolder }) =>
      !isFolder && (earlier.includes(withoutCopyNumber(name)) || text.includes(withoutCopyNumber(name))),
  );
}

/**
 * Returns why a file must not go inside a folder or an archive: it refers to it by name, or its path is taken.
 * @param {Item} parent
 * @param {Item} item
 * @param {LastCheck} [lastCheck]
 */
function reasonToKeepOutside(parent, { name, text }, lastCheck) {
  const statesDigest = text
    .split("\n")
    .some((line) => line.includes(withoutCopyNumber(parent.name)) && /[0-9a-f]{32}/i.test(line));
  const mentions = (/** @type {string} */ word) => text.includes(word) || text.includes(encodeURI(word));
  const isAbout = parent.isFolder
    ? WRITE_UP.test(name) && mentions(`${parent.name}/`)
    : SIGNATURE.test(name) || name.startsWith(parent.name) || statesDigest;
  if (isAbout) return `This refers to ${parent.name}, so it was put next to it and not inside it.`;
  if (
    parent.entries.some(({ path }) => path === name) ||
    (!parent.isFolder && `\0${lastCheck?.paths}\0`.includes(`\0${name}\0`))
  )
    return `${parent.name} already has a file with this name, so this one was put next to it.`;
  return undefined;
}

/**
 * @param {Item} item
 * @param {LastCheck} [lastCheck]
 */
function isOpened(item, lastCheck) {
  return item.isFolder || (lastCheck ? lastCheck.isArchive : isArchive(item));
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
 * Whether a file describes other files, as a checksum list, a signature or a write-up does.
 * @param {Item} item
 */
function isCompanion(item) {
  return isListOrSignature(item) || (!item.isFolder && WRITE_UP.test(item.name));
}

/** @param {Item} item */
function isListOrSignature({ isFolder, name }) {
  return !isFolder && (LIST.test(name) || SIGNATURE.test(name));
}
