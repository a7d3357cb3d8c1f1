// Makes a bundle of what was dropped or picked, with the paths that the command would give it.

/** @import { Bundle, Entry } from "./protocol.js" */

/** @typedef {{ name: string, bundle: Bundle }} Choice a bundle, and what the page calls it */

/**
 * @param {File[]} files
 * @returns {Choice}
 */
export function fromFiles(files) {
  return loose(files.map((file) => ({ path: file.name, file })));
}

/**
 * @param {File[]} files all that a folder picker found
 * @returns {Choice}
 */
export function fromFolder(files) {
  const entries = files.map((file) => ({ path: file.webkitRelativePath, file }));
  return folder(entries[0]?.path.split("/")[0] ?? "", entries);
}

/**
 * A drop's items are gone once its event has been handled, so they are taken before any waiting.
 * @param {DataTransfer} transfer
 * @returns {Promise<Choice>}
 */
export async function fromDrop(transfer) {
  const dropped = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found = await Promise.all(
    dropped.map(({ entry, file }) => {
      if (entry?.isDirectory) return walk(entry, entry.name);
      if (!file)
        throw new Error("The browser did not hand over all that was dropped. Use the buttons instead.");
      return [{ path: file.name, file }];
    }),
  );
  const only = dropped.length === 1 ? dropped[0]?.entry : undefined;
  return only?.isDirectory ? folder(only.name, found.flat()) : loose(found.flat());
}

/**
 * @param {string} name
 * @returns {Promise<Choice>}
 */
export async function fromSample(name) {
  const url = new URL(`samples/${name}.zip`, import.meta.url);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`The sample could not be loaded from ${url}. Check the connection.`);
  return fromFiles([new File([await response.blob()], `${name}.zip`)]);
}

/**
 * @param {string} name
 * @param {Entry[]} found whose paths begin with the folder's name
 * @returns {Choice}
 */
function folder(name, found) {
  const entries = found.map(({ path, file }) => ({ path: path.slice(name.length + 1), file }));
  return { name, bundle: { entries, loose: false } };
}

/**
 * A browser gives what was chosen by its name alone, so the paths already
 * start at the deepest folder that holds it all.
 * @param {Entry[]} entries
 * @returns {Choice}
 */
function loose(entries) {
  const first = entries[0]?.path ?? "";
  return { name: entries.length > 1 ? `${first} and others` : first, bundle: { entries, loose: true } };
}

/**
 * @param {FileSystemEntry} entry
 * @param {string} path
 * @returns {Promise<Entry[]>}
 */
async function walk(entry, path) {
  /** @param {DOMException} cause */
  const unreadable = (cause) =>
    new Error(`${path}: the browser could not open it (${cause.name}). Try the button for folders instead.`);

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
    found.push(...(await Promise.all(page.map((child) => walk(child, `${path}/${child.name}`)))));
  }
}
