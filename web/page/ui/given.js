// The list "What you gave". It shows the role and the path of each item, and lets the user change both.

/** @import { Item, Position, Role, Setting } from "../given/item.js" */
import { inRole, moved, possibleParents, setAside, withOrphansSetAside, without } from "../given/list.js";
import { withoutCopyNumber } from "../given/missing.js";
import { isArchive } from "../given/suggest.js";
import { button, byId, el } from "./dom.js";
import { count, size } from "./format.js";
import { longList } from "./list.js";
import { breakable } from "./wrapping.js";

/** @typedef {(items: Item[]) => void} OnChange */

const view = byId("given", HTMLElement);

/** @type {Record<Exclude<Role, "addition">, string>} */
const ROLES = {
  evidence: "Evidence to check",
  digest: "Expected checksum",
  key: "Trusted key",
  identity: "Trusted signer",
  root: "Trusted root",
  policy: "Policy",
  allowance: "Accepted problem",
  unused: "Not used",
};

/** @type {Partial<Record<Setting, [string, string]>>} the explanation and the button for a file that looks like a setting */
const OFFERS = {
  key: [
    "This is a public key. Trust it only if you got it from a source that you trust, and not together with the files.",
    "Trust this key",
  ],
  policy: ["This is a policy, which says whom to trust and which problems to accept.", "Use this policy"],
  root: ["This is a trusted root, which has the keys for checking Sigstore signatures.", "Use this root"],
};

/**
 * @param {Item[]} items
 * @param {string[]} missing the paths that the report lists as missing
 * @param {OnChange} onChange
 * @param {() => void} onStartOver
 */
export function showGiven(items, missing, onChange, onStartOver) {
  const focused = view.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const last = inRole(items, "evidence")
    .filter(({ isFolder }) => isFolder)
    .slice(1)
    .at(-1);
  const onlyLast = () => {
    const isOther = (/** @type {Item} */ item) => item.role === "evidence" && item !== last;
    onChange(withOrphansSetAside(setAside(items, isOther, ""), items));
  };
  // A long list is cut short, so settings and items with a note come before ordinary files.
  const isPlain = (/** @type {Item} */ { role, usableAs, reason }) =>
    Number(role === "evidence" && !usableAs && !reason);
  const ordered = items.length > 8 ? items.toSorted((a, b) => isPlain(a) - isPlain(b)) : items;
  view.hidden = items.length === 0;
  view.replaceChildren(
    el("h2", { class: "label" }, "What you gave"),
    el(
      "div",
      { class: "actions" },
      last !== undefined && button({ id: "only-last", class: "link" }, onlyLast, `Check only ${last.name}`),
      button({ id: "start-over", class: "link" }, onStartOver, "Start over"),
    ),
    longList(ordered, (item) => itemView(item, items, onChange), 8),
    el("datalist", { id: "missed-places" }, ...missing.map((value) => el("option", { value }))),
  );
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * @param {Item} item
 * @param {Item[]} items
 * @param {OnChange} onChange
 */
function itemView(item, items, onChange) {
  const move = (/** @type {Position} */ position) => onChange(moved(items, item, position));
  const { name, role, usableAs, reason, skipped = [] } = item;
  const isChecked = role === "evidence" || role === "addition";
  const hasPlace =
    role === "addition" || (role === "evidence" && (item.place !== name || withoutCopyNumber(name) !== name));
  const offer =
    usableAs && usableAs !== role && !item.formerRole && !item.isConfirmed ? OFFERS[usableAs] : undefined;
  return el(
    "li",
    {
      class: "chip",
      "data-role": role,
      "data-kind": isChecked ? (item.isFolder ? "folder" : "file") : role,
    },
    el(
      "p",
      { class: "what" },
      el("code", {}, ...breakable(name)),
      el("span", { class: "quiet" }, detailsOf(item)),
    ),
    el("div", { class: "position" }, roleControl(item, items, move), hasPlace && placeControl(item, move)),
    button({ class: "remove", "aria-label": `Remove ${name}` }, () => onChange(without(items, item)), "×"),
    ...fingerprintsOf(item).map((fingerprint) => el("p", { class: "detail" }, el("code", {}, fingerprint))),
    skipped.length > 0 &&
      el(
        "p",
        { class: "detail skipped" },
        `Not checked, because files with these paths were already there: ${skipped.slice(0, 5).join(", ")}${skipped.length > 5 ? ` and ${skipped.length - 5} more` : ""}.`,
      ),
    Boolean(reason) && el("p", { class: "detail" }, reason ?? ""),
    offer !== undefined &&
      el(
        "p",
        { class: "offer" },
        el("span", {}, offer[0]),
        button(
          { class: "button", "data-use-as": usableAs ?? "" },
          () => move({ role: usableAs ?? role, place: name }),
          offer[1],
        ),
      ),
  );
}

/** @param {Item} item */
function detailsOf({ entries, isFolder, role, usableAs, text, repository, problem }) {
  if (usableAs === "allowance") return `under “${problem}” (${text.split("=")[0]})`;
  if (role === "identity") return repository ? `${text}, for ${repository}` : text;
  if (isFolder) return `folder of ${count(entries.length, "file")}`;
  return entries[0] && (role === "evidence" || role === "addition") ? size(entries[0].file.size) : "";
}

/** @param {Item} item */
function fingerprintsOf({ fingerprints = [] }) {
  const most = 3;
  const more = fingerprints.length - most;
  return more > 1 ? [...fingerprints.slice(0, most), `and ${more} more keys`] : fingerprints;
}

/**
 * @param {Item} item
 * @param {Item[]} items
 * @param {(position: Position) => void} move
 */
function roleControl(item, items, move) {
  const { name, usableAs } = item;
  const parents = possibleParents(items.filter((other) => other !== item)).filter(
    (parent) => parent.isFolder || parent.id === item.parent || isArchive(parent),
  );
  /** @type {[string, Position][]} */
  const choices = [];
  if (item.isFolder || item.entries.length > 0) {
    choices.push([ROLES.evidence, { role: "evidence", place: name }]);
    for (const parent of parents)
      choices.push([`Added to ${parent.name}`, { role: "addition", parent: parent.id, place: item.place }]);
  }
  if (usableAs) choices.push([ROLES[usableAs], { role: usableAs, place: name }]);
  choices.push([ROLES.unused, { role: "unused", place: item.place }]);
  const select = el(
    "select",
    { id: `role-${item.id}`, "aria-label": `How to use ${name}` },
    ...choices.map(([words, { role }]) => el("option", { value: role }, words)),
  );
  select.selectedIndex = choices.findIndex(
    ([, { role, parent }]) => role === item.role && (role !== "addition" || parent === item.parent),
  );
  select.addEventListener("change", () => {
    const [, position] = choices[select.selectedIndex] ?? [];
    if (position) move(position);
  });
  return select;
}

/**
 * @param {Item} item
 * @param {(position: Position) => void} move
 */
function placeControl({ id, name, role, parent, place }, move) {
  const input = el("input", {
    id: `place-${id}`,
    type: "text",
    list: "missed-places",
    spellcheck: "false",
    "aria-label": `The path of ${name}`,
  });
  input.value = place;
  input.addEventListener("input", () => input.setCustomValidity(""));
  input.addEventListener("change", () => {
    const parts = input.value
      .trim()
      .split(/[/\\]/)
      .filter((part) => part !== "" && part !== ".");
    if (parts.length > 0 && !parts.includes("..")) return move({ role, parent, place: parts.join("/") });
    input.setCustomValidity("Enter a relative path without “..”, such as results/run.json.");
    input.reportValidity();
  });
  return el("label", {}, "as", input);
}
