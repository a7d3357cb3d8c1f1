// The write-ups, one at a time, with their figures marked and the data of the chosen one beside them.

/** @import { Place } from "../../protocol.js" */
/** @import { Result } from "../../verifier.js" */
/** @import { Open } from "../source.js" */
/** @import { WriteUp } from "./marked.js" */
/** @import { Figure } from "./text.js" */
import { button, el, section } from "../dom.js";
import { count, number } from "../format.js";
import { DataPanel } from "./data.js";
import { drawWriteUp } from "./text.js";

/** @type {Record<string, 1 | -1>} */
const DIFFERENCE_KEYS = { n: 1, p: -1 };
/** @type {Record<string, 1 | -1>} */
const FIGURE_KEYS = { ArrowRight: 1, ArrowLeft: -1 };

const differs = (/** @type {Figure} */ { status }) => status === "differs";

export class WriteUpReader {
  element;
  #ask;
  #writeUps;
  #data;
  #differences;
  #chooser = el("select", { id: "write-up-chooser", "aria-label": "Write-up" });
  #position = el("span", { id: "difference-position" });
  #legend = el("ul", { class: "figure-key", "aria-label": "What the marks mean" });
  #pane = el("div", {
    id: "write-up-text",
    role: "region",
    "aria-label": "The write-up's text",
    tabindex: "0",
  });
  #shown = 0;
  /** @type {Figure[]} */
  #figures = [];
  /** @type {Figure | undefined} */
  #chosen;
  /** Each move starts where the one before it ended, which may have had to fetch a write-up. */
  #lastMove = Promise.resolve();

  /**
   * @param {Result} result which has at least one write-up
   * @param {Open} open
   */
  constructor({ answer: { writeUps }, ask }, open) {
    this.#ask = ask;
    this.#writeUps = writeUps;
    this.#data = new DataPanel(ask, open);
    this.#differences = differencesIn(writeUps);
    this.#chooser.append(...writeUps.map((writeUp) => el("option", {}, titleOf(writeUp))));
    const name = writeUps.length > 1 ? this.#chooser : el("code", {}, writeUps[0]?.path ?? "");
    const card = el(
      "div",
      { class: "reader" },
      el("header", {}, name, this.#differences > 0 && this.#stepper(), this.#legend),
      this.#pane,
      this.#data.element,
      this.#hint(),
    );
    this.element = section("write-up", "The write-up, checked against its data", card);
    this.#listen();
    this.#move(() => this.#start(0));
  }

  /** @param {KeyboardEvent} event from anywhere in the report */
  onKey(event) {
    const by = DIFFERENCE_KEYS[event.key.toLowerCase()];
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (!by || isTyping || hasModifier(event) || this.#differences === 0) return;
    event.preventDefault();
    this.#move(() => this.#step(by).then(() => this.#focus()));
  }

  /** @param {Place} place of a figure */
  reveal({ file, line, column }) {
    this.#move(async () => {
      const index = this.#writeUps.findIndex(({ path }) => path === file);
      if (index >= 0 && index !== this.#shown) await this.#load(index);
      this.#choose(
        this.#figures.find((f) => index >= 0 && differs(f) && f.line === line && f.column === column),
      );
      this.#focus();
    });
  }

  #stepper() {
    /** @type {(id: string, by: 1 | -1, name: string) => HTMLElement} */
    const stepButton = (id, by, name) =>
      button(
        { id, class: "button", "aria-label": `${name} difference` },
        () => this.#move(() => this.#step(by).then(() => this.#bringIntoView())),
        name,
      );
    return el(
      "div",
      { class: "stepper" },
      this.#position,
      stepButton("previous-difference", -1, "Previous"),
      stepButton("next-difference", 1, "Next"),
    );
  }

  #hint() {
    const key = (/** @type {string} */ name) => el("kbd", {}, name);
    const steps = [" ", key("N"), " and ", key("P"), " go to the next or previous difference."];
    const keys = [
      " ",
      key("←"),
      " and ",
      key("→"),
      " move between numbers.",
      ...(this.#differences > 0 ? steps : []),
    ];
    return el(
      "p",
      { class: "hint quiet" },
      "Choose a marked number to see its data.",
      el("span", {}, ...keys),
    );
  }

  #listen() {
    this.#chooser.addEventListener("change", () => {
      const index = this.#chooser.selectedIndex;
      this.#move(() => this.#start(index));
    });
    this.#pane.addEventListener("click", ({ target }) => {
      const element = target instanceof Element && target.closest(".figure");
      if (!element) return;
      this.#choose(this.#figures.find((figure) => figure.element === element));
      // On a phone the data stands below the text, perhaps out of sight.
      this.#data.element.scrollIntoView({ block: "nearest" });
    });
    this.#pane.addEventListener("keydown", (event) => {
      const by = FIGURE_KEYS[event.key];
      // The arrows still scroll a wide table that has the focus itself.
      const isOnTable = event.target instanceof Element && event.target.matches(".wide");
      if (!by || !this.#chosen || isOnTable || hasModifier(event)) return;
      event.preventDefault();
      this.#choose(this.#figures[this.#figures.indexOf(this.#chosen) + by]);
      this.#focus();
    });
  }

  /** @param {() => Promise<void>} move */
  #move(move) {
    this.#lastMove = this.#lastMove.then(move).catch((/** @type {Error} */ { message }) => {
      this.#pane.replaceChildren(el("p", { role: "alert" }, message));
    });
  }

  /** @param {number} index of the write-up to show. Its first difference is chosen, or else its first figure with data. */
  async #start(index) {
    await this.#load(index);
    this.#choose(this.#figures.find(differs) ?? this.#figures.find(({ data }) => data) ?? this.#figures[0]);
  }

  /** @param {number} index */
  async #load(index) {
    const { path = "", legend = [] } = this.#writeUps[index] ?? {};
    const { text, figures } = drawWriteUp((await this.#ask("mark", { path })).blocks);
    [this.#shown, this.#figures, this.#chosen] = [index, figures, undefined];
    this.#chooser.selectedIndex = index;
    this.#legend.replaceChildren(...legend.map(legendEntry));
    this.#pane.replaceChildren(text);
    // The chooser has no room for a long path.
    if (this.#writeUps.length > 1) text.prepend(el("p", { class: "quiet" }, el("code", {}, path)));
    this.#pane.scrollTop = 0;
    this.#data.clear();
  }

  /** @param {1 | -1} by goes on into the other write-ups, and from the last difference to the first */
  async #step(by) {
    const at = this.#chosen ? this.#figures.indexOf(this.#chosen) : -1;
    const nearest = (/** @type {Figure[]} */ figures) =>
      by > 0 ? figures.find(differs) : figures.findLast(differs);
    const next = nearest(this.#figures.filter((_, i) => (i - at) * by > 0));
    if (next) return this.#choose(next);
    // The core sorts the write-ups with differences first.
    const differing = this.#writeUps.filter(({ differs }) => differs > 0).length;
    const from = this.#shown < differing ? this.#shown : by > 0 ? -1 : 0;
    const index = (from + by + differing) % differing;
    if (index !== this.#shown) await this.#load(index);
    this.#choose(nearest(this.#figures));
  }

  /** @param {Figure | undefined} figure */
  #choose(figure) {
    if (!figure) return;
    // Only the chosen figure is a stop for the Tab key, since a write-up may have thousands.
    this.#chosen?.element.setAttribute("tabindex", "-1");
    this.#chosen?.element.removeAttribute("aria-current");
    this.#chosen = figure;
    figure.element.tabIndex = 0;
    figure.element.setAttribute("aria-current", "true");
    const place =
      differencesIn(this.#writeUps.slice(0, this.#shown)) + this.#figures.filter(differs).indexOf(figure) + 1;
    this.#position.textContent = differs(figure)
      ? `Difference ${number(place)} of ${number(this.#differences)}`
      : count(this.#differences, "difference");
    const entry = this.#writeUps[this.#shown]?.legend.find(({ status }) => status === figure.status);
    this.#data.show(figure, entry?.meaning ?? figure.status);
    scrollWithin(this.#pane, figure.element);
  }

  #focus() {
    this.#chosen?.element.focus({ preventScroll: true });
    this.#bringIntoView();
  }

  #bringIntoView() {
    this.element.lastElementChild?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {WriteUp[]} writeUps */
function differencesIn(writeUps) {
  return writeUps.reduce((sum, { differs }) => sum + differs, 0);
}

/** @param {WriteUp} writeUp */
function titleOf({ path, stated, differs }) {
  return `${differs > 0 ? count(differs, "difference") : count(stated, "number")} in ${path}`;
}

/** @param {WriteUp["legend"][number]} entry */
function legendEntry({ status, meaning, figures }) {
  const sample = el(
    "span",
    { class: "figure", "data-figure": status },
    number(figures),
    status === "differs" && el("b", {}, " ≠"),
  );
  return el("li", {}, sample, `: ${meaning} (${status})`);
}

/** @param {KeyboardEvent} event */
function hasModifier({ altKey, ctrlKey, metaKey }) {
  return altKey || ctrlKey || metaKey;
}

/**
 * Brings a figure into its pane's view, and leaves the page where it is.
 * @param {HTMLElement} pane
 * @param {HTMLElement} figure
 */
function scrollWithin(pane, figure) {
  const [outer, inner] = [pane.getBoundingClientRect(), figure.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    pane.scrollTop += inner.top - outer.top - outer.height / 2;
  const table = figure.closest(".wide");
  const edges = table?.getBoundingClientRect();
  if (table && edges && (inner.left < edges.left || inner.right > edges.right))
    table.scrollLeft += inner.right - edges.right + edges.width / 8;
}
