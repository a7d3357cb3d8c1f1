// Turns a list of items into a bundle, and applies the user's changes to the list.
// Each change returns a new list. All guessing is in suggest.js.

/** @import { Bundle, Entry, Trust } from "../protocol.js" */
/** @import { Item, Position, Role } from "./item.js" */

/** @type {Role[]} */
const GOES_WITH_EVIDENCE = ["evidence", "addition", "digest", "allowance"];

/**
 * @param {Item[]} items
 * @param {Role} role
 */
export function inRole(items, role) {
  return items.filter((item) => item.role === role);
}

/**
 * @param {Item[]} items
 * @returns {Bundle | undefined} undefined if no item is evidence
 */
export function bundleOf(items) {
  const evidence = inRole(items, "evidence");
  if (evidence.length === 0) return undefined;
  const own = evidence.flatMap((item) => entriesAt(rootOf(item, items), item));
  const added = inRole(items, "addition").flatMap((item) => entriesAt(pathOf(item, items), item));
  return {
    entries: [...own, ...added.map((entry) => ({ ...entry, added: true }))],
    loose: !evidence.some(({ isFolder }) => isFolder),
    trust: trustOf(items),
  };
}

/**
 * @param {Item[]} items
 * @returns {Trust}
 */
export function trustOf(items) {
  const named = (/** @type {Role} */ role) =>
    inRole(items, role).map(({ name, text, repository = "" }) => ({ name, text, repository }));
  return {
    policy: named("policy")[0],
    root: named("root")[0],
    keys: named("key"),
    identities: named("identity"),
    expect: named("digest").map(({ text }) => text),
    allow: named("allowance").map(({ text }) => text),
  };
}

/**
 * Gives the path that a report has for an item of evidence or an addition.
 * @param {Item} item
 * @param {Item[]} items
 */
export function pathOf(item, items) {
  const parent = item.role === "addition" ? items.find(({ id }) => id === item.parent) : undefined;
  return join(parent?.isFolder ? rootOf(parent, items) : "", item.place);
}

/**
 * A folder that is the only evidence is the bundle's root.
 * @param {Item} evidence
 * @param {Item[]} items
 */
export function rootOf(evidence, items) {
  return evidence.isFolder && inRole(items, "evidence").length === 1 ? "" : evidence.place;
}

/** @param {...string} parts */
export function join(...parts) {
  return parts.filter((part) => part !== "").join("/");
}

/**
 * @param {string} place
 * @param {Item} item
 * @returns {Entry[]}
 */
function entriesAt(place, { entries, skipped }) {
  const leftOut = new Set(skipped);
  return entries
    .filter(({ path }) => !leftOut.has(path))
    .map(({ path, file }) => ({ path: join(place, path), file }));
}

/** @param {Item[]} items */
export function nameOf(items) {
  const [first, ...others] = inRole(items, "evidence");
  return others.length > 0 ? `${first?.name} and ${others.length} more` : (first?.name ?? "");
}

/**
 * Returns the evidence that files can be added to. An archive is opened only if it is the only evidence.
 * @param {Item[]} items
 */
export function possibleParents(items) {
  const evidence = inRole(items, "evidence");
  return evidence.filter((item) => item.isFolder || evidence.length === 1);
}

/**
 * Returns the list with one item in a new role or at a new path.
 * @param {Item[]} items
 * @param {Item} item
 * @param {Position} position
 */
export function moved(items, item, position) {
  const isSingle = position.role === "policy" || position.role === "root";
  const others = setAside(
    items,
    ({ role }) => isSingle && role === position.role,
    "Only one can be used at a time, and you chose another.",
  );
  const reset = {
    parent: undefined,
    skipped: undefined,
    reason: undefined,
    formerRole: undefined,
    setAsideWith: undefined,
  };
  // Evidence that is used again gets back the additions, checksums and allowances that were set aside with it.
  const comesBack = position.role === "evidence" && inRole(items, "evidence").length === 0;
  const companions = others.filter(
    ({ setAsideWith, formerRole }) =>
      comesBack && formerRole !== "evidence" && setAsideWith?.includes(item.id),
  );
  return withOrphansSetAside(
    restored(
      others,
      companions.map(({ id }) => id),
    ).map((other) => (other.id === item.id ? { ...item, ...reset, ...position } : other)),
    items,
  );
}

/**
 * @param {Item[]} items
 * @param {Item} item
 */
export function without(items, item) {
  return withOrphansSetAside(
    items.filter(({ id }) => id !== item.id),
    items,
  );
}

/**
 * @param {Item[]} items
 * @param {(item: Item) => boolean} matches
 * @param {string} reason
 * @returns {Item[]}
 */
export function setAside(items, matches, reason) {
  return items.map((item) =>
    item.role !== "unused" && matches(item)
      ? { ...item, role: "unused", formerRole: item.role, reason }
      : item,
  );
}

/**
 * Sets aside the evidence with all that was given for it.
 * @param {Item[]} items
 * @param {string} reason
 * @param {Item[]} [evidence] needed if the evidence has already been removed from the items
 */
export function withoutEvidence(items, reason, evidence = inRole(items, "evidence")) {
  const setAsideWith = evidence.map(({ id }) => id);
  const goes = (/** @type {Item} */ { role }) => GOES_WITH_EVIDENCE.includes(role);
  return setAside(
    items.map((item) => (goes(item) ? { ...item, setAsideWith } : item)),
    goes,
    reason,
  );
}

/**
 * Gives some items back the roles that they had.
 * @param {Item[]} items
 * @param {number[]} ids
 * @returns {Item[]}
 */
export function restored(items, ids) {
  return items.map((item) =>
    item.formerRole && ids.includes(item.id)
      ? { ...item, role: item.formerRole, formerRole: undefined, reason: undefined }
      : item,
  );
}

/**
 * Sets aside the items whose evidence is gone, so that they are not applied to the next evidence.
 * @param {Item[]} items
 * @param {Item[]} before
 */
export function withOrphansSetAside(items, before) {
  if (inRole(items, "evidence").length === 0 && inRole(before, "evidence").length > 0)
    return withoutEvidence(
      items,
      "The files that this was for are not being checked.",
      inRole(before, "evidence"),
    );
  const parents = possibleParents(items).map(({ id }) => id);
  return setAside(
    items,
    ({ role, parent }) => role === "addition" && !parents.includes(parent ?? -1),
    "The folder or archive that this was added to is not being opened.",
  );
}
