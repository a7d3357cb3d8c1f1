/** @import { Row } from "../filetree.js" */
/** @import { Share } from "../protocol.js" */
import { mark } from "./coverage.js";
import { el } from "./dom.js";
import { count } from "./format.js";

const ROW_PX = 32;
const ROWS_IN_VIEW = 14;
const SPARE_ROWS = 6;

/** A tree that makes only the rows in view, and so takes any number. */
export class TreeView {
  #canvas = el("div", { role: "presentation" });
  element = el("div", { class: "tree", role: "tree", tabindex: "0", "aria-label": "Files" }, this.#canvas);
  /** @type {Row[]} */
  #rows = [];
  #active = 0;
  #shares;
  #activate;

  /**
   * @param {Share[]} shares
   * @param {(row: Row) => void} activate
   */
  constructor(shares, activate) {
    this.#shares = shares;
    this.#activate = activate;
    this.element.style.maxHeight = `${ROWS_IN_VIEW * ROW_PX}px`;
    this.element.addEventListener("scroll", () => this.#draw());
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.#rows = rows;
    this.element.hidden = rows.length === 0;
    this.#canvas.style.height = `${rows.length * ROW_PX}px`;
    this.#draw();
  }

  /** @param {number} index */
  moveTo(index) {
    this.#active = Math.max(0, Math.min(index, this.#rows.length - 1));
    const top = this.#active * ROW_PX;
    this.element.scrollTop = Math.min(
      top,
      Math.max(this.element.scrollTop, top + ROW_PX - this.element.clientHeight),
    );
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [at, row] = [this.#active, this.#rows[this.#active]];
    if (!row) return;
    const parent = () => this.#rows.findLastIndex(({ depth }, i) => i < at && depth < row.depth);
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowDown: () => this.moveTo(at + 1),
      ArrowUp: () => this.moveTo(at - 1),
      PageDown: () => this.moveTo(at + ROWS_IN_VIEW),
      PageUp: () => this.moveTo(at - ROWS_IN_VIEW),
      Home: () => this.moveTo(0),
      End: () => this.moveTo(this.#rows.length),
      ArrowRight: () => (row.isOpen === false ? this.#activate(row) : row.isOpen && this.moveTo(at + 1)),
      ArrowLeft: () => (row.isOpen ? this.#activate(row) : row.depth > 0 && this.moveTo(parent())),
      Enter: () => this.#activate(row),
      " ": () => this.#activate(row),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_PX) - SPARE_ROWS);
    const rows = this.#rows
      .slice(first, first + ROWS_IN_VIEW + 2 * SPARE_ROWS)
      .map((row, i) => this.#rowView(row, first + i));
    this.#canvas.replaceChildren(...rows);
    if (rows[this.#active - first]) this.element.setAttribute("aria-activedescendant", `row-${this.#active}`);
    else this.element.removeAttribute("aria-activedescendant");
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  #rowView(row, index) {
    const { status = "", label = "" } = this.#shares[row.share] ?? {};
    const view = el(
      "div",
      {
        id: `row-${index}`,
        role: "treeitem",
        "aria-level": String(row.depth + 1),
        "aria-selected": String(index === this.#active),
      },
      mark(status),
      el("code", {}, row.name),
      el(
        "span",
        { class: "quiet" },
        row.files === undefined
          ? label
          : `${count(row.files, "file")}, ${row.isMixed ? "some" : "all"} ${label}`,
      ),
    );
    if (row.files !== undefined) view.ariaExpanded = String(row.isOpen);
    Object.assign(view.style, { top: `${index * ROW_PX}px`, height: `${ROW_PX}px` });
    view.style.setProperty("--depth", String(row.depth));
    view.addEventListener("click", () => {
      this.moveTo(index);
      this.#activate(row);
    });
    return view;
  }
}
