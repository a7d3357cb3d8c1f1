import { el } from "./dom.js";

/**
 * Lets the long names in a text wrap between their words.
 * @param {string} text
 */
export function breakable(text) {
  return text.split(/(?<=[_/])|(?=\.\p{L})/u).flatMap((part, i) => (i > 0 ? [el("wbr", {}), part] : part));
}

/**
 * Keeps a line from wrapping at the hyphens of a flag such as --policy.
 * @param {string} text
 */
export function flagsKeptWhole(text) {
  return text
    .split(/(--[a-z-]+)/)
    .map((part, i) => (i % 2 === 1 ? el("span", { class: "flag" }, part) : part));
}
