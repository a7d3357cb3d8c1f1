// All that the user has given, and where each file of it stands in the bundle.

/** @import { Answer, Bundle, Entry } from "./protocol.js" */

/**
 * @typedef {{ name: string, isSample?: boolean } & (
 *   | { kind: "folder", entries: Entry[] }
 *   | { kind: "file", file: File, head: string }
 *   | { kind: "digest" | "key" | "policy", text: string }
 * )} Given
 * A folder's paths begin with its name. A file's head is its text, if it is a short write-up.
 */

export class GivenSoFar {
  /** @type {Given[]} */
  items = [];
  /** Whether an archive that was opened has since become one file among others. */
  closedArchive = false;
  /** @type {Given | undefined} */
  #archive;
  /** @type {string[]} the paths that the last report missed, from above any folder */
  #missing = [];
  /** @type {WeakMap<Given, string>} */
  #places = new WeakMap();
  #root = "";

  /** @param {Given} item */
  add(item) {
    // A sample mixes with nothing else, and one archive takes the place of another.
    const isNextArchive =
      this.#archive && item.kind === "file" && /\.(zip|tar|tgz|tar\.\w+)$/i.test(item.name);
    this.items = this.items.filter(
      (old) =>
        (isEvidence(item) || item.isSample ? old.isSample === item.isSample : true) &&
        !(item.isSample && isEvidence(item)) &&
        !(old.kind === item.kind && (old.name === item.name || item.kind === "policy")) &&
        !(isNextArchive && old === this.#archive),
    );
    if (item.kind === "file") this.#place(item);
    this.items.push(item);
  }

  /** @param {(item: Given) => boolean} wanted */
  keep(wanted) {
    this.items = this.items.filter(wanted);
  }

  /** @param {Answer} answer the report on the last bundle */
  note({ isArchive, review }) {
    const evidence = this.items.filter(isEvidence);
    if (isArchive) this.#archive = evidence[0];
    else if (!evidence.some((item) => item === this.#archive)) this.#archive = undefined;
    this.closedArchive = this.#archive !== undefined && !isArchive;
    this.#missing = isArchive ? [] : review.missing.map((path) => this.#root + path);
  }

  name() {
    const [first, ...others] = this.items.filter(isEvidence);
    return others.length > 0 ? `${first?.name} and ${others.length} more` : (first?.name ?? "");
  }

  /** @returns {Bundle | undefined} nothing until there are files */
  bundle() {
    const evidence = this.items.filter(isEvidence);
    if (evidence.length === 0) {
      this.#missing = [];
      return undefined;
    }
    const folders = evidence.filter((item) => item.kind === "folder");
    /** @type {Map<string, File>} */
    const files = new Map();
    for (const { entries } of folders) for (const { path, file } of entries) files.set(path, file);
    for (const item of evidence) {
      const place = this.#places.get(item) ?? item.name;
      const isOrphan = folders.length > 0 && !folders.some(({ name }) => place.startsWith(`${name}/`));
      if (item.kind === "file") files.set(isOrphan || evidence.length === 1 ? item.name : place, item.file);
    }
    const root = folders.length === 1 ? `${folders[0]?.name}/` : "";
    this.#root = root && [...files.keys()].every((path) => path.startsWith(root)) ? root : "";
    const texts = (/** @type {Given["kind"]} */ kind) =>
      this.items.flatMap((item) =>
        item.kind === kind && "text" in item ? [{ name: item.name, text: item.text }] : [],
      );
    return {
      entries: Array.from(files, ([path, file]) => ({ path: path.slice(this.#root.length), file })),
      loose: folders.length === 0,
      trust: {
        policy: texts("policy")[0],
        keys: texts("key"),
        expect: texts("digest").map(({ text }) => text),
      },
    };
  }

  /**
   * A file that comes after a report goes where that report misses it, or else into the folder.
   * A write-up that links into the folder stands beside it.
   * @param {Given & { kind: "file" }} item
   */
  #place(item) {
    const [missed, ambiguous] = this.#missing.filter((path) => `/${path}`.endsWith(`/${item.name}`));
    const hasRoot = this.items.some((old) => old.kind === "folder" && `${old.name}/` === this.#root);
    const isWriteUp = [this.#root, encodeURI(this.#root)].some((link) => item.head.includes(link));
    if (missed && !ambiguous) this.#places.set(item, missed);
    else if (hasRoot && !isWriteUp) this.#places.set(item, this.#root + item.name);
  }
}

/** @param {Given} item */
export function isEvidence(item) {
  return item.kind === "folder" || item.kind === "file";
}
