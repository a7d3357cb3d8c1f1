// The ways in: a drop anywhere on the page, the two pickers and the samples.

/** @import { Choice } from "../gather.js" */
import { fromDrop, fromFiles, fromFolder, fromSample } from "../gather.js";
import { byId } from "./dom.js";

/** @typedef {(choosing: Choice | Promise<Choice>) => void} Listener */

/** @param {Listener} listener */
export function onChoice(listener) {
  onPick("files", (files) => listener(fromFiles(files)));
  onPick("folder", (files) => listener(fromFolder(files)));
  onDrop((transfer) => listener(fromDrop(transfer)));
  for (const button of document.querySelectorAll("button")) {
    const { sample } = button.dataset;
    if (sample) button.addEventListener("click", () => listener(fromSample(sample)));
  }
}

/**
 * @param {string} id
 * @param {(files: File[]) => void} listener
 */
function onPick(id, listener) {
  const input = byId(id, HTMLInputElement);
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise picking the same files again, after mending them, would go unheard.
    input.value = "";
    if (files.length > 0) listener(files);
  });
}

/** @param {(transfer: DataTransfer) => void} listener */
function onDrop(listener) {
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dragging", on);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "copy";
    highlight(true);
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) highlight(false);
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(false);
    listener(event.dataTransfer);
  });
}
