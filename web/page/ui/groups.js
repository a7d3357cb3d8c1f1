// The problems and notes of a report, in collapsible groups of one kind each.

/** @import { Answer, Group, Item, Place } from "../protocol.js" */
/** @import { Accept } from "./accept.js" */
/** @import { Open } from "./source.js" */
import { acceptGroupView, acceptItemView } from "./accept.js";
import { button, el } from "./dom.js";
import { count } from "./format.js";
import { longList } from "./list.js";
import { fileLink } from "./source.js";

/**
 * What a reader can do with an item. Nothing can be accepted in a recorded report.
 * @typedef {{ open: Open, reveal: (figure: Place) => void, accept: Accept | undefined }} Actions
 */

/** Up to this many groups of problems all start expanded. If there are more, only the worst do. */
const MOST_EXPANDED = 4;

/** @type {Partial<Record<Group["level"], string>>} */
const LEVEL_LABELS = { reservation: "needs a decision", allowed: "accepted" };

/**
 * @param {Answer} answer
 * @param {Actions} actions
 */
export function groupViews({ review: { groups }, totals }, actions) {
  const isProblem = (/** @type {Group} */ { level }) => level !== "note" && level !== "allowed";
  const areFew = groups.filter(isProblem).length <= MOST_EXPANDED;
  /** @type {Record<"problems" | "others", HTMLElement[]>} */
  const views = { problems: [], others: [] };
  for (const [i, group] of groups.entries()) {
    const view = groupView(
      group,
      (totals[i] ?? 0) - group.items.length,
      group.level === "reservation" ? actions : { ...actions, accept: undefined },
    );
    view.open = isProblem(group) && !group.isFolded && (areFew || i === 0 || group.level === "failure");
    views[isProblem(group) ? "problems" : "others"].push(view);
  }
  return views;
}

/**
 * @param {Group} group
 * @param {number} unlisted
 * @param {Actions} actions
 */
function groupView(group, unlisted, actions) {
  const { id, level, title, remedy, items } = group;
  return el(
    "details",
    { class: "group", "data-group": id, "data-level": level },
    el("summary", {}, el("h3", {}, title), el("span", { class: "label" }, LEVEL_LABELS[level] ?? level)),
    el("p", { class: "remedy" }, remedy),
    longList(withoutRepeats(items), (repeats) => itemView(repeats, actions), 5, unlisted),
    actions.accept !== undefined && acceptGroupView(group, actions.accept),
  );
}

/**
 * @param {Item[]} items
 * @returns {{ item: Item, others: number }[]}
 */
function withoutRepeats(items) {
  /** @type {Map<string | Item, { item: Item, others: number }>} */
  const bySubject = new Map();
  for (const item of items) {
    const known = bySubject.get(item.subject ?? item);
    if (known) known.others++;
    else bySubject.set(item.subject ?? item, { item, others: 0 });
  }
  return [...bySubject.values()];
}

/**
 * @param {{ item: Item, others: number }} repeats
 * @param {Actions} actions
 */
function itemView({ item, others }, { open, reveal, accept }) {
  const { file, line, message, about, history, figure, data } = item;
  return el(
    "li",
    {},
    message !== "" && el("p", {}, message),
    history !== undefined && historyView(history),
    el(
      "p",
      { class: "places" },
      file !== "" && fileLink(open, file, line),
      data !== undefined && dataLink(data, open),
      figure !== undefined &&
        button({ class: "link to-figure" }, () => reveal(figure), "Show it in the write-up"),
      others > 0 && el("span", { class: "quiet" }, `and ${count(others, "other place")}`),
      about !== undefined && fileLink(open, about, 0, "Open the file it refers to"),
      accept !== undefined && acceptItemView(item, accept),
    ),
  );
}

/**
 * @param {Place} data
 * @param {Open} open
 */
function dataLink(data, open) {
  const link = fileLink((file, line) => open(file, line, data), data.file, data.line);
  link.classList.add("to-data");
  return link;
}

/** @param {NonNullable<Item["history"]>} history */
function historyView({ sentence, changes = [] }) {
  const lines = changes.map((change) => el("code", {}, change));
  return el("p", { class: "earlier quiet" }, sentence + (lines.length > 0 ? ":" : "."), ...lines);
}

/** @param {string} id of a group that needs attention, which may be gone */
export function returnToGroup(id) {
  const group = document.querySelector(`#attention [data-group="${CSS.escape(id)}"]`);
  if (!(group instanceof HTMLDetailsElement)) return;
  group.open = true;
  group.querySelector("summary")?.focus();
  group.scrollIntoView({ block: "center" });
}
