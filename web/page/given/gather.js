// Turns what was dropped, picked or pasted into arrivals.

/** @import { Entry } from "../protocol.js" */
/** @import { Arrival, Setting } from "./item.js" */
import { join } from "./list.js";

/** Debian's keyring of all its developers is larger, but nobody trusts all of them for one download. */
const LARGEST_SETTING = 8 << 20;

let pastes = 0;

/**
 * @param {File[]} files
 * @returns {Arrival[]}
 */
export function fromFiles(files) {
  return files.map((file) => ({ name: file.name, entries: [{ path: "", file }], text: "" }));
}

/**
 * @param {File[]} files all that a folder picker found
 * @returns {Arrival[]}
 */
export function fromFolder(files) {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
  const entries = files.map((file) => ({ path: file.webkitRelativePath.slice(name.length + 1), file }));
  return [{ name, entries, isFolder: true, text: "" }];
}

/**
 * A drop's items are gone once its event has been handled, so they are taken before any waiting.
 * @param {DataTransfer} transfer
 * @returns {Promise<Arrival[]>}
 */
export async function fromDrop(transfer) {
  const dropped = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = await Promise.all(
    dropped.map(async ({ entry, file }) => {
      if (entry?.isDirectory)
        return [{ name: entry.name, entries: await walk(entry, ""), isFolder: true, text: "" }];
      if (!file)
        throw new Error("The browser could not read everything that you dropped. Use the buttons instead.");
      return fromFiles([file]);
    }),
  );
  return found.flat();
}

/**
 * @param {Setting} usableAs
 * @param {File[]} files
 * @returns {Promise<Arrival[]>}
 */
export function fromSettingFiles(usableAs, files) {
  return Promise.all(
    files.map(async (file) => {
      if (file.size > LARGEST_SETTING) throw new Error(`${file.name} is far too large to be a ${usableAs}.`);
      return {
        name: file.name,
        entries: [{ path: "", file }],
        text: await textOf(file),
        usableAs,
        isConfirmed: true,
      };
    }),
  );
}

/**
 * @param {Setting} usableAs
 * @param {string} name
 * @param {string} text
 * @returns {Arrival}
 */
export function fromSetting(usableAs, name, text) {
  return { name, entries: [], text, usableAs, isConfirmed: true };
}

/**
 * Makes an item of a value for --allow. Its name is the pattern of files that it applies to.
 * @param {string} allowance
 */
export function fromAllowance(allowance) {
  const glob = allowance.split("=").slice(1).join("=");
  return fromSetting("allowance", glob.replace(/^\.\//, "") || "all files", allowance);
}

/**
 * @param {string} text
 * @returns {Arrival[]}
 */
export function fromText(text) {
  const file = new File([text], `pasted-${++pastes}.txt`);
  return [{ name: file.name, entries: [{ path: "", file }], text, isPasted: true }];
}

/**
 * Returns a file's text. A file that is not UTF-8, such as a binary key, becomes base64, which the core decodes.
 * @param {File} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
}

/**
 * @param {string} name
 * @param {string | undefined} key the file of the key that signed it
 * @returns {Promise<Arrival[]>}
 */
export async function fromSample(name, key) {
  const load = async (/** @type {string} */ file) => {
    const url = new URL(`../samples/${file}`, import.meta.url);
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) throw new Error(`The sample could not be loaded from ${url}. Check the connection.`);
    return [new File([await response.blob()], file)];
  };
  const arrivals = [
    ...fromFiles(await load(`${name}.zip`)),
    ...(key ? await fromSettingFiles("key", await load(key)) : []),
  ];
  return arrivals.map((arrival) => ({ ...arrival, isSample: true }));
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @returns {Promise<Entry[]>}
 */
async function walk(entry, path) {
  /** @param {DOMException} cause */
  const unreadable = (cause) =>
    new Error(
      `${entry.fullPath.slice(1)}: the browser could not open it (${cause.name}). Try “Choose a folder” instead.`,
    );

  if (entry.isFile) {
    return new Promise((resolve, reject) => {
      /** @type {FileSystemFileEntry} */ (entry).file(
        (file) => resolve([{ path, file }]),
        (cause) => reject(unreadable(cause)),
      );
    });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Entry[][]} */
  const found = [];
  // readEntries gives a folder in pages, and ends with an empty one.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const page = await new Promise((resolve, reject) => {
      reader.readEntries(resolve, (cause) => reject(unreadable(cause)));
    });
    if (page.length === 0) return found.flat();
    found.push(...(await Promise.all(page.map((child) => walk(child, join(path, child.name))))));
  }
}
