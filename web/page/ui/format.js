const UNITS = ["KiB", "MiB", "GiB", "TiB"];

/** @param {number} n */
export function number(n) {
  return n.toLocaleString("en");
}

/**
 * @param {number} n
 * @param {string} noun whose plural takes an s
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @param {number} bytes */
export function size(bytes) {
  const power = UNITS.findLastIndex((_, i) => bytes >= 1024 ** (i + 1));
  return power < 0 ? count(bytes, "byte") : `${(bytes / 1024 ** (power + 1)).toFixed(1)} ${UNITS[power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds < 90
    ? count(Math.max(1, Math.round(seconds)), "second")
    : count(Math.round(seconds / 60), "minute");
}

/** @param {string} time in RFC 3339 */
export function dateAndTime(time) {
  return new Date(time).toLocaleString("en", { dateStyle: "long", timeStyle: "short" });
}
