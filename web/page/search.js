// Finds paths by what a user types, or pastes from a message, a terminal or a link.

/** A line, and perhaps a column, as in name:30, name:30:7 or name#L30. */
const PLACE = /(?::|#l)(\d+)(?::\d+)?:?$/;

/**
 * Normalises a text for searching: case, accents and the direction of slashes do not matter.
 * @param {string} text
 */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .replaceAll("\\", "/");
}

/**
 * @param {string[]} paths
 * @returns {(typed: string) => { indexes: number[], line: number }} the line is 0 where none was typed
 */
export function searchIn(paths) {
  /** @type {string[] | undefined} */
  let rooted;
  /** @param {string} sought */
  const find = (sought) => {
    rooted ??= paths.map((path) => `/${folded(path)}`);
    const part = sought.replace(/^(\.{1,2}\/)+/, "/");
    // What is pasted may begin with the folders above the bundle.
    return rooted.flatMap((path, i) => (path.includes(part) || part.endsWith(path) ? i : []));
  };
  return (typed) => {
    if (typed === "") return { indexes: [...paths.keys()], line: 0 };
    const sought = folded(typed);
    const [indexes, place] = [find(sought), PLACE.exec(sought)];
    // A file may really be called name:30, so the whole text is tried first.
    if (indexes.length > 0 || !place) return { indexes, line: 0 };
    return { indexes: find(sought.slice(0, place.index)), line: Number(place[1]) };
  };
}
