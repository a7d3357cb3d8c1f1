// The map of which checksums and signatures cover which files: nested lists, drawn as trees from left to right.

/** @import { Voucher } from "../protocol.js" */
/** @import { Open } from "./source.js" */
import { mark } from "./coverage.js";
import { el } from "./dom.js";
import { longList } from "./list.js";
import { fileLink } from "./source.js";

/** @type {Record<string, string>} */
const KIND_LABELS = { digest: "checksum", manifest: "lists checksums", receipt: "redaction record" };

/**
 * @param {Voucher[]} trees
 * @param {Open} open
 */
export function mapView(trees, open) {
  const tree = (/** @type {Voucher} */ voucher) => voucherView(voucher, open);
  // The files that nothing covers must not be hidden behind "show more".
  const nothing = trees.filter(({ kind }) => kind === "nothing");
  return el(
    "div",
    { class: "card map" },
    longList(
      trees.filter(({ kind }) => kind !== "nothing"),
      tree,
      4,
    ),
    el("ul", { class: "items" }, ...nothing.map(tree)),
  );
}

/** @param {string} path */
function split(path) {
  const slash = path.lastIndexOf("/") + 1;
  return { folder: path.slice(0, slash), name: path.slice(slash) };
}

/**
 * @param {Voucher} voucher
 * @param {Open} open
 * @returns {HTMLLIElement}
 */
function voucherView({ kind, title, isFile, standing, leaves, vouchers }, open) {
  const { folder, name } = split(title);
  const node = el(
    "div",
    { class: "node", "data-kind": kind },
    kind !== "nothing" && el("span", { class: "label" }, KIND_LABELS[kind] ?? kind),
    isFile ? fileLink(open, title, 0, name) : el("b", {}, title),
    isFile && folder !== "" && el("code", { class: "folder" }, folder),
    el("span", { class: "quiet" }, standing),
  );
  const branches = [
    ...leaves.map((files) => () => leavesView(files, open)),
    ...vouchers.map((inner) => () => voucherView(inner, open)),
  ];
  return el(
    "li",
    { class: "voucher" },
    node,
    longList(branches, (view) => view(), leaves.length + 2),
  );
}

/**
 * @param {Voucher["leaves"][number]} leaves
 * @param {Open} open
 */
function leavesView({ status, label, examples, count }, open) {
  const example = (/** @type {string} */ path) =>
    status === "absent" ? el("span", {}, split(path).name) : fileLink(open, path, 0, split(path).name);
  return el(
    "li",
    { class: "leaves" },
    el("p", {}, mark(status), label),
    el("p", { class: "examples" }, ...examples.map(example), count > examples.length && el("span", {}, "…")),
  );
}
