// The panel beside a write-up, which shows the data behind the chosen figure.

import { button, el } from "../dom.js";
import { linesList, scrollToHighlight, whyNoLines } from "../lines.js";
/** @import { Place } from "../../protocol.js" */
/** @import { Result } from "../../verifier.js" */
/** @import { Open } from "../source.js" */
/** @import { Mark } from "./marked.js" */
import { breakable } from "../wrapping.js";

const LINES_AROUND = 30;

export class DataPanel {
  #says = el("div", { class: "says", role: "status" });
  #file = el("div", { class: "file" });
  element = el("div", { id: "figure-data" }, this.#says, this.#file);
  #latest = 0;
  #ask;
  #open;

  /**
   * @param {Result["ask"]} ask
   * @param {Open} open
   */
  constructor(ask, open) {
    this.#ask = ask;
    this.#open = open;
  }

  clear() {
    this.#latest++;
    this.#says.replaceChildren();
    this.#file.replaceChildren();
  }

  /**
   * @param {Mark} mark
   * @param {string} meaning the mark's status in plain words
   */
  async show({ status, sentence, data }, meaning) {
    this.clear();
    const request = this.#latest;
    this.element.dataset.figure = status;
    this.#says.append(el("p", { class: "label" }, meaning), el("p", {}, sentence));
    if (!data) return;
    const open = () => this.#open(data.file, data.line, data);
    const name = el("code", {}, ...breakable(data.file.slice(data.file.lastIndexOf("/") + 1)));
    this.#file.append(el("header", {}, name, button({ class: "link" }, open, "Open the file")));
    const parts = await this.#linesAround(data).catch((/** @type {Error} */ { message }) => [
      el("p", { class: "quiet", role: "alert" }, message),
    ]);
    if (request !== this.#latest) return;
    this.#file.append(...parts);
    scrollToHighlight(parts.at(-1) ?? this.#file);
  }

  /** @param {Place} place */
  async #linesAround(place) {
    const first = Math.max(1, place.line - LINES_AROUND);
    const view = await this.#ask("view", { ...place, first, count: 2 * LINES_AROUND });
    const reason = whyNoLines(view);
    if (reason) return [el("p", { class: "quiet" }, reason)];
    const attributes = { class: "lines", tabindex: "0", role: "region", "aria-label": "The data" };
    if (!/\.[ct]sv$/i.test(place.file) || place.line <= 1)
      return [el("div", attributes, linesList(view, place.line))];
    // A row of a table means little without the names of its columns.
    const top = first === 1 ? view : await this.#ask("view", { ...place, first: 1, count: 1 });
    const rows = first === 1 ? { ...view, firstLine: 2, lines: view.lines.slice(1) } : view;
    return [
      el(
        "div",
        { ...attributes, class: "lines columns", "aria-label": "The data's columns" },
        linesList({ ...top, lines: top.lines.slice(0, 1) }, 0),
      ),
      el("div", attributes, linesList(rows, place.line)),
    ];
  }
}
