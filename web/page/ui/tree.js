/** @import { Row } from "../filetree.js" */
/** @import { Share } from "../protocol.js" */
import { mark } from "./coverage.js";
import { el } from "./dom.js";
import { count } from "./format.js";
import { breakable } from "./wrapping.js";

/** The height of a row of one line. A row grows to hold its name and status whole. */
const ROW_PX = 32;
const ROWS_IN_VIEW = 14;
const SPARE_ROWS = 6;

/** The file tree. It creates elements only for the rows in view, so it stays fast with any number of files. */
export class TreeView {
  #canvas = el("div", { role: "presentation" });
  element = el("div", { class: "tree", role: "tree", tabindex: "0", "aria-label": "Files" }, this.#canvas);
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string, number>} by path, of the rows that have been drawWriteUp */
  #heights = new Map();
  /** @type {Map<Row, HTMLElement>} */
  #drawn = new Map();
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
    this.#draw();
  }

  /** @param {number} index */
  moveTo(index) {
    this.#active = Math.max(0, Math.min(index, this.#rows.length - 1));
    // The first round goes by estimates, and draws the row. The second knows its height.
    for (let round = 0; round < 2; round++) {
      const [top, bottom] = [this.#heightOf(0, this.#active), this.#heightOf(0, this.#active + 1)];
      this.element.scrollTop = Math.min(
        top,
        Math.max(this.element.scrollTop, bottom - this.element.clientHeight),
      );
      this.#draw();
    }
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #heightOf(from, to) {
    return this.#rows.slice(from, to).reduce((sum, { path }) => sum + (this.#heights.get(path) ?? ROW_PX), 0);
  }

  #measure() {
    for (const [{ path }, view] of this.#drawn)
      this.#heights.set(path, view.getBoundingClientRect().height || ROW_PX);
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
    this.#measure();
    let above = this.element.scrollTop;
    const inView = this.#rows.findIndex(({ path }) => {
      above -= this.#heights.get(path) ?? ROW_PX;
      return above < 0;
    });
    const first = Math.max(0, inView - SPARE_ROWS);
    const end = first + ROWS_IN_VIEW + 2 * SPARE_ROWS;
    const estimate = this.#heightOf(first, Math.max(0, inView));
    this.#drawn = new Map(this.#rows.slice(first, end).map((row, i) => [row, this.#rowView(row, first + i)]));
    const rows = [...this.#drawn.values()];
    this.#canvas.replaceChildren(...rows);
    this.#canvas.style.paddingBlock = `${this.#heightOf(0, first)}px ${this.#heightOf(end, this.#rows.length)}px`;
    this.#measure();
    // What is in view stays put when the rows above it prove taller than was thought.
    const growth = this.#heightOf(first, Math.max(0, inView)) - estimate;
    if (growth !== 0) this.element.scrollTop += growth;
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
      el(
        "div",
        {},
        el("code", {}, ...breakable(row.name)),
        el(
          "span",
          { class: "quiet" },
          row.files === undefined
            ? label
            : `${count(row.files, "file")}, ${row.isMixed ? "some" : "all"} ${label}`,
        ),
      ),
    );
    if (row.files !== undefined) view.ariaExpanded = String(row.isOpen);
    view.style.setProperty("--depth", String(row.depth));
    view.addEventListener("click", () => {
      this.moveTo(index);
      this.#activate(row);
    });
    return view;
  }
}
