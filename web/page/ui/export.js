/** @import { Form } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { button, el } from "./dom.js";
import { namedAfter, saveAs } from "./download.js";

/**
 * The buttons that copy and save the report. The core writes each format on demand, exactly as the command does.
 * @param {string} name the name of the evidence
 * @param {Result} result
 */
export function exportView(name, { ask }) {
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
