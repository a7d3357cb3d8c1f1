// Listens for input: a drop or a paste anywhere on the page, the file pickers, the signer form and the samples.

/** @import { Arrival } from "../given/item.js" */
import {
  fromDrop,
  fromFiles,
  fromFolder,
  fromSample,
  fromSetting,
  fromSettingFiles,
  fromText,
} from "../given/gather.js";
import { byId, onPick } from "./dom.js";

/** @param {(arriving: Arrival[] | Promise<Arrival[]>) => void} listener */
export function onGiven(listener) {
  onPick(byId("files", HTMLInputElement), (files) => listener(fromFiles(files)));
  onPick(byId("folder", HTMLInputElement), (files) => listener(fromFolder(files)));
  for (const setting of /** @type {const} */ (["key", "policy", "root"])) {
    onPick(byId(setting, HTMLInputElement), (files) => listener(fromSettingFiles(setting, files)));
  }
  onIdentity((name, issuer, repository) =>
    listener([{ ...fromSetting("identity", name, issuer), repository }]),
  );
  onDrop((transfer) => listener(fromDrop(transfer)));
  onPaste((text) => listener(fromText(text)));
  for (const button of document.querySelectorAll("button")) {
    const { sample, key } = button.dataset;
    if (sample) button.addEventListener("click", () => listener(fromSample(sample, key)));
  }
}

/** @param {(identity: string, issuer: string, repository: string) => void} listener */
function onIdentity(listener) {
  const form = byId("signer", HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const field = (/** @type {string} */ id) => byId(id, HTMLInputElement).value.trim();
    listener(field("identity"), field("issuer"), field("repository"));
    form.reset();
  });
}

/** @param {(text: string) => void} listener */
function onPaste(listener) {
  const pasted = byId("pasted", HTMLTextAreaElement);
  byId("add-pasted", HTMLButtonElement).addEventListener("click", () => {
    if (pasted.value.trim() === "") return pasted.focus();
    listener(pasted.value);
    pasted.value = "";
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (text.trim() !== "" && !(target instanceof Element && target.closest("input, textarea")))
      listener(text);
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
