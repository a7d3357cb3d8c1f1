// Writes the command line that gives the same report as a list of items.

/** @import { Item } from "./item.js" */
import { inRole, join } from "./list.js";

export const POLICY_FILE = "assay-policy.json";

/**
 * @param {Item[]} items
 * @returns {{ line: string, needsPolicy: boolean, steps: string[] }} the steps come before the command
 */
export function commandOf(items) {
  const files = [...inRole(items, "policy"), ...inRole(items, "root"), ...inRole(items, "key")];
  // A flag needs a file on disk with a name of its own. Any other setting has to go through a saved policy.
  const needsPolicy =
    files.some(({ isPasted, isSample }) => isPasted || isSample) ||
    new Set(files.map(({ name }) => name)).size < files.length;
  const words = [
    ...inRole(items, "evidence").map(({ place }) => (place.startsWith("-") ? `./${place}` : place)),
    ...(needsPolicy ? ["--policy", POLICY_FILE] : items.flatMap(flagsOf)),
    ...inRole(items, "digest").flatMap(({ checksums = [] }) => checksums.flatMap((sum) => ["--expect", sum])),
  ];
  return {
    line: ["assay verify", ...words.map(quoted)].join(" "),
    needsPolicy,
    steps: items.flatMap((item) => stepsFor(item, items)),
  };
}

/** @param {Item} item */
function flagsOf({ role, name, text, repository }) {
  if (role === "identity")
    return ["--identity", name, "--issuer", text, ...(repository ? ["--repository", repository] : [])];
  if (role === "allowance") return ["--allow", text];
  if (role === "root") return ["--trusted-root", name];
  return role === "key" || role === "policy" ? [`--${role}`, name] : [];
}

/**
 * @param {Item} item
 * @param {Item[]} items
 */
function stepsFor({ role, name, place, parent: parentID, isPasted, skipped }, items) {
  const what = isPasted ? "the pasted text" : skipped?.length ? `the missing files of ${name}` : name;
  const parent = items.find(({ id }) => id === parentID);
  if (role === "evidence") return isPasted || place !== name ? [`Save ${what} as ${place}.`] : [];
  if (role !== "addition" || !parent) return [];
  return [
    parent.isFolder
      ? `Save ${what} as ${join(parent.place, place)}.`
      : `Add ${what} to ${parent.name}, as ${place}.`,
  ];
}

/** @param {string} word */
function quoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
