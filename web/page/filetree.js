// The rows of the file tree. Paths are sorted, so a folder is one run of them, and no tree has to be built.

/** @typedef {{ path: string, name: string, depth: number, share: number, files?: number, isOpen?: boolean, isMixed?: boolean }} Row `share` is the index of a status in the review's coverage. A folder has the worst status of its `files`. */

/**
 * @param {string[]} paths sorted
 * @param {string} shares for each path a digit, which is greater for a worse status
 * @param {number[]} wanted the indexes of the paths to show, in order
 * @param {(folder: string) => boolean} isOpen
 * @returns {Row[]}
 */
export function rowsOf(paths, shares, wanted, isOpen) {
  const pathAt = (/** @type {number} */ at) => paths[wanted[at] ?? -1] ?? "";
  const shareAt = (/** @type {number} */ at) => Number(shares[wanted[at] ?? -1]);
  /** @type {Row[]} */
  const rows = [];
  /** @type {(from: number, to: number, folder: string, depth: number) => void} */
  const list = (from, to, folder, depth) => {
    for (let at = from; at < to; ) {
      const path = pathAt(at);
      const slash = path.indexOf("/", folder.length);
      if (slash < 0) {
        rows.push({ path, name: path.slice(folder.length), depth, share: shareAt(at++) });
        continue;
      }
      const inner = path.slice(0, slash + 1);
      let [end, share, best] = [at, 0, Infinity];
      for (; end < to && pathAt(end).startsWith(inner); end++) {
        [share, best] = [Math.max(share, shareAt(end)), Math.min(best, shareAt(end))];
      }
      rows.push({
        path: inner,
        name: inner.slice(folder.length),
        depth,
        share,
        files: end - at,
        isMixed: best < share,
        isOpen: isOpen(inner),
      });
      if (isOpen(inner)) list(at, end, inner, depth + 1);
      at = end;
    }
  };
  list(0, wanted.length, "", 0);
  return rows;
}
