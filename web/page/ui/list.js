import { button, el } from "./dom.js";
import { number } from "./format.js";

const MORE_ROWS = 100;

/**
 * A list that makes its rows only as they are asked for.
 * @template T
 * @param {T[]} values
 * @param {(value: T) => HTMLLIElement} row
 * @param {number} [firstRows]
 * @param {number} [unlisted] how many more there are, which only a saved report has
 */
export function longList(values, row, firstRows = 5, unlisted = 0) {
  const list = el("ul", { class: "items" });
  const rest = el(
    "p",
    { class: "quiet" },
    `${number(unlisted)} more are not shown. Save the report to see them all.`,
  );
  const more = button({ class: "more" }, () => {
    const [first] = extend(MORE_ROWS);
    // Hiding the button would lose the keyboard focus.
    if (first) Object.assign(first, { tabIndex: -1 }).focus({ preventScroll: true });
  });
  /** @param {number} count */
  const extend = (count) => {
    const rows = values.slice(list.childElementCount, list.childElementCount + count).map(row);
    list.append(...rows);
    const left = values.length - list.childElementCount;
    more.hidden = left === 0;
    rest.hidden = left > 0 || unlisted === 0;
    more.textContent =
      left > MORE_ROWS ? `Show ${MORE_ROWS} more of ${number(left + unlisted)}` : `Show ${left} more`;
    return rows;
  };
  // A button for one row would take as much room as the row.
  extend(values.length === firstRows + 1 ? values.length : firstRows);
  return el("div", { class: "list" }, list, more, rest);
}
