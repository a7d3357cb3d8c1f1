// The card at the top of a report, with the verdict.

/** @import { Item } from "../given/item.js" */
/** @import { Answer } from "../protocol.js" */
import { restored } from "../given/list.js";
import { coverageView } from "./coverage.js";
import { button, el } from "./dom.js";
import { count, size } from "./format.js";

/**
 * @param {string} name
 * @param {Answer} answer
 * @param {HTMLElement} exportButtons
 * @param {HTMLElement | false} notice
 */
export function verdictView(name, { review, bundle, writeUps }, exportButtons, notice) {
  const differs = writeUps.some(({ differs }) => differs > 0);
  const toFirst = () => document.getElementById("write-up")?.scrollIntoView();
  return el(
    "section",
    { id: "verdict", class: "card", "data-verdict": review.verdict },
    el(
      "header",
      {},
      el("span", { class: "hallmark", "aria-hidden": "true" }),
      el(
        "div",
        {},
        el("h2", { id: "verdict-title" }, review.verdict),
        el("p", { class: "meaning" }, `${review.meaning}.`),
      ),
      el(
        "p",
        { class: "subject" },
        el("code", {}, name),
        el("span", {}, `${count(bundle.files, "file")}, ${size(bundle.bytes)}`),
      ),
    ),
    el("p", { id: "headline", class: "headline" }, review.headline),
    notice,
    coverageView(review),
    review.figures !== "" &&
      el(
        "p",
        { id: "figures", class: differs ? "differing" : "" },
        review.figures,
        differs && " ",
        differs && button({ class: "link" }, toFirst, "Show what differs"),
      ),
    el("footer", {}, el("p", { class: "caveat" }, review.caveat), exportButtons),
  );
}

/**
 * A checksum that the page has set aside is not part of the verdict, and whoever pasted it may think that it is.
 * @param {Item[]} items
 * @param {(items: Item[]) => void} onChange
 */
export function unusedChecksumView(items, onChange) {
  const ids = items.filter(({ formerRole }) => formerRole === "digest").map(({ id }) => id);
  return (
    ids.length > 0 &&
    el(
      "p",
      { id: "unused-checksum" },
      "The checksum that you gave earlier was not compared with these files. ",
      button({ class: "link" }, () => onChange(restored(items, ids)), "Compare it now"),
    )
  );
}
