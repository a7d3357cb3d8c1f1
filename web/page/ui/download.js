// Saves a file through the browser's downloads.

import { el } from "./dom.js";

/** Long enough for the browser to start the download. */
const URL_LIFE_MS = 60_000;

/** File systems allow 255 bytes, and a letter may take four. */
const LONGEST_STEM = 50;

/**
 * Names a file to save after the evidence, in characters that every system allows.
 * @param {string} evidence
 * @param {string} ending
 */
export function namedAfter(evidence, ending) {
  const words = evidence.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._]*/gu) ?? [];
  const stem = [...words.join("-")].slice(0, LONGEST_STEM).join("");
  return [stem, "assay", ending].filter(Boolean).join("-");
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveAs(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE_MS);
}
