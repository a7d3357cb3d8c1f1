/** @import { Form } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { button, el } from "./dom.js";

/** Long enough for the browser to start the download. */
const URL_LIFE_MS = 60_000;

/** File systems allow 255 bytes, and a letter may take four. */
const LONGEST_STEM = 50;

/**
 * The core writes each form only when it is asked for, as the command would.
 * @param {string} name that of the evidence
 * @param {Result} result
 */
export function takeawayView(name, { ask }) {
  const status = el("p", { class: "quiet", role: "status" });
  /** @param {Form} form @param {string} file */
  const save = async (form, file) => {
    saveAs(file, await ask("write", { form, all: true }));
    return "";
  };
  const saveMarkdown = () => save("markdown", namedAfter(name, "report.md"));
  const copy = async () => {
    try {
      await copyText(ask("write", { form: "markdown" }));
      return "Copied. Paste it into your review.";
    } catch {
      await saveMarkdown();
      return "The browser blocked the clipboard, so the report was saved as a file instead.";
    }
  };
  /** @param {string} id @param {string} words @param {() => Promise<string>} act */
  const action = (id, words, act) =>
    button(
      { id, class: "button" },
      async () => {
        status.textContent = await act().catch((/** @type {Error} */ error) => error.message);
      },
      words,
    );
  return el(
    "div",
    { class: "takeaway", role: "group", "aria-label": "Copy or save the report" },
    action("copy-markdown", "Copy as Markdown", copy),
    action("download-markdown", "Save as Markdown", saveMarkdown),
    action("download-html", "Save as HTML", () => save("html", namedAfter(name, "report.html"))),
    action("download-json", "Save as JSON", () => save("json", "assay-report.json")),
    status,
  );
}

/**
 * WebKit refuses a write that follows an await, so the clipboard is given a promise of the text.
 * @param {Promise<Blob>} text
 */
async function copyText(text) {
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await (await text).text());
  const type = "text/plain";
  return navigator.clipboard.write([
    new ClipboardItem({ [type]: text.then((blob) => new Blob([blob], { type })) }),
  ]);
}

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
