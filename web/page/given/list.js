// What a list of items means, and the changes that a user can make to it. Nothing here guesses, and no item is ever altered.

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
 * @returns {Bundle | undefined} nothing until there is evidence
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
  const host = item.role === "addition" ? items.find(({ id }) => id === item.host) : undefined;
  return join(host?.isFolder ? rootOf(host, items) : "", item.place);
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
 * An archive takes additions only while it is the one item of evidence, since it is not opened otherwise.
 * @param {Item[]} items
 */
export function hostsIn(items) {
  const evidence = inRole(items, "evidence");
  return evidence.filter((item) => item.isFolder || evidence.length === 1);
}

/**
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
    host: undefined,
    skipped: undefined,
    reason: undefined,
    formerRole: undefined,
    owners: undefined,
  };
  // Evidence that comes back brings what was given for it.
  const comesBack = position.role === "evidence" && inRole(items, "evidence").length === 0;
  const its = others.filter(
    ({ owners, formerRole }) => comesBack && formerRole !== "evidence" && owners?.includes(item.id),
  );
  return settled(
    restored(
      others,
      its.map(({ id }) => id),
    ).map((other) => (other.id === item.id ? { ...item, ...reset, ...position } : other)),
    items,
  );
}

/**
 * @param {Item[]} items
 * @param {Item} item
 */
export function without(items, item) {
  return settled(
    items.filter(({ id }) => id !== item.id),
    items,
  );
}

/**
 * @param {Item[]} items
 * @param {(item: Item) => boolean} isMeant
 * @param {string} reason
 * @returns {Item[]}
 */
export function setAside(items, isMeant, reason) {
  return items.map((item) =>
    item.role !== "unused" && isMeant(item)
      ? { ...item, role: "unused", formerRole: item.role, reason }
      : item,
  );
}

/**
 * Sets aside the evidence with all that was given for it.
 * @param {Item[]} items
 * @param {string} reason
 * @param {Item[]} [evidence] where it is among the items no longer
 */
export function withoutEvidence(items, reason, evidence = inRole(items, "evidence")) {
  const owners = evidence.map(({ id }) => id);
  const goes = (/** @type {Item} */ { role }) => GOES_WITH_EVIDENCE.includes(role);
  return setAside(
    items.map((item) => (goes(item) ? { ...item, owners } : item)),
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
 * Sets aside what has lost its evidence, so that it cannot pass for part of the next.
 * @param {Item[]} items
 * @param {Item[]} before
 */
export function settled(items, before) {
  if (inRole(items, "evidence").length === 0 && inRole(before, "evidence").length > 0)
    return withoutEvidence(
      items,
      "The files that this was for are not being checked.",
      inRole(before, "evidence"),
    );
  const hosts = hostsIn(items).map(({ id }) => id);
  return setAside(
    items,
    ({ role, host }) => role === "addition" && !hosts.includes(host ?? -1),
    "The folder or archive that this was added to is not being opened.",
  );
}
