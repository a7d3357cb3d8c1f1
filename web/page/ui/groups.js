/** @import { Group, Item } from "../protocol.js" */
import { el } from "./dom.js";
import { number } from "./format.js";

const FIRST_ROWS = 5;
const MORE_ROWS = 200;

/**
 * Only the groups of the worst level are open, so that the rest read as an overview.
 * @param {Group[]} groups worst first
 */
export function groupViews(groups) {
  return groups.map((group) => groupView(group, group.level === groups[0]?.level));
}

/**
 * @param {Group} group
 * @param {boolean} open
 */
function groupView({ id, level, title, remedy, items }, open) {
  const view = el(
    "details",
    { class: "group", "data-group": id, "data-level": level },
    el("summary", {}, el("h3", {}, title), el("span", { class: "label" }, level)),
    remedy !== "" && el("p", { class: "remedy" }, remedy),
    longList(items ?? [], itemView),
  );
  view.open = open;
  return view;
}

/** @param {Item} item */
function itemView({ file, line, message }) {
  return el(
    "li",
    {},
    file !== "" && el("code", {}, line > 0 ? `${file}:${line}` : file),
    message !== "" && el("p", {}, message),
  );
}

/**
 * A list that makes its rows only as they are asked for.
 * @template T
 * @param {T[]} values
 * @param {(value: T) => HTMLLIElement} row
 */
export function longList(values, row) {
  const list = el("ul", { class: "items" });
  const more = el("button", { type: "button", class: "more" });
  /** @param {number} rows */
  const extend = (rows) => {
    const shown = list.childElementCount;
    list.append(...values.slice(shown, shown + rows).map(row));
    const left = values.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = left > MORE_ROWS ? `Show ${MORE_ROWS} more of ${number(left)}` : `Show ${left} more`;
  };
  more.addEventListener("click", () => extend(MORE_ROWS));
  extend(FIRST_ROWS);
  return el("div", {}, list, more);
}
