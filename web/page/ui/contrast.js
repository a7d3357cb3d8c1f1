// How the user's own check compares with a recorded one: the files, the verdicts, and why they differ.

/** @import { Item } from "../given/item.js" */
/** @import { Contrast, PathList } from "../service/questions.js" */
/** @import { Result } from "../verifier.js" */
/** @import { OpenedResult } from "./record.js" */
import { bundleOf, trustOf } from "../given/list.js";
import { itemsToSend } from "../service/pack.js";
import { el } from "./dom.js";
import { count, dateAndTime } from "./format.js";
import { longList } from "./list.js";

/**
 * For files that were given while a recorded result is open.
 * @param {OpenedResult} opened
 * @param {Result} result
 * @param {Item[]} items
 */
export function givenFilesView(opened, result, items) {
  return contrastView(opened, result, items, (contrast) => {
    const { isSameFiles, verdict, apart } = contrast;
    const isSame = isSameFiles || (apart.total > 0 && !filesDiffer(contrast));
    const apartFrom = isSameFiles ? "" : ", apart from what you added";
    const when = dateAndTime(opened.record.finished ?? "");
    return [
      el(
        "h2",
        { id: "same-files", class: isSame ? "" : "trouble", "data-same": String(isSame) },
        isSame ? `These are the recorded files${apartFrom}` : "These are not the recorded files",
      ),
      el(
        "p",
        {},
        `The service at ${location.host} checked ${isSame ? "them" : "different files"} on ${when}, with the verdict “${verdict}”. `,
        "The report on this page comes from checking your copy in this browser.",
      ),
      ...fileViews(contrast),
      ...(isSame ? disagreementViews(contrast, result) : []),
    ];
  });
}

/**
 * For files that have just been sent.
 * @param {OpenedResult} opened
 * @param {Result} result
 * @param {Item[]} items
 */
export function outcomeView(opened, result, items) {
  // A pasted text beside a folder moves every path, so the files cannot be compared one by one.
  const isComparable = itemsToSend(items).length === items.filter(({ role }) => role === "evidence").length;
  return contrastView(opened, result, items, (contrast) => [
    ...disagreementViews(contrast, result),
    ...(isComparable && filesDiffer(contrast)
      ? [
          el(
            "p",
            { class: "trouble" },
            "The files that the service checked differ from the ones checked here.",
          ),
          ...fileViews(contrast),
        ]
      : []),
  ]);
}

/**
 * @param {OpenedResult} opened
 * @param {Result} result
 * @param {Item[]} items
 * @param {(contrast: Contrast) => (HTMLElement | false)[]} views
 */
function contrastView({ record, report, policy }, { ask }, items, views) {
  const added = (bundleOf(items)?.entries ?? []).filter((entry) => entry.added).map(({ path }) => path);
  const given = { trust: trustOf(items), added, receiptDigest: record.receipt_digest ?? "" };
  const view = el("div", { id: "contrast", role: "status" });
  ask("contrast", { report, policy, given }).then(
    (contrast) => view.append(...views(contrast).filter((each) => each !== false)),
    (/** @type {Error} */ { message }) =>
      view.append(
        el("p", { class: "trouble" }, `The recorded result could not be compared with yours: ${message}`),
      ),
  );
  return view;
}

/** @param {Contrast} contrast */
function filesDiffer({ changed, missing, extra }) {
  return changed.total + missing.total + extra.total > 0;
}

/** @param {Contrast} contrast */
function fileViews({ changed, missing, extra, apart }) {
  return [
    pathsView("changed", "Different from the recorded version", changed),
    pathsView("missing", "Recorded, but missing from your copy", missing),
    pathsView("extra", "In your copy, but not recorded", extra),
    pathsView("apart", "Added by you, and not recorded", apart),
  ];
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {PathList} list
 */
function pathsView(kind, title, { paths = [], total }) {
  const shown = total > paths.length ? `, of which the first ${paths.length} are listed` : "";
  return (
    total > 0 &&
    el(
      "div",
      { "data-files": kind },
      el("h3", {}, `${title}: ${count(total, "file")}${shown}`),
      longList(paths, (path) => el("li", {}, el("code", {}, path))),
    )
  );
}

/**
 * @param {Contrast} contrast
 * @param {Result} result
 */
function disagreementViews({ verdict, isSameFiles, reasons }, { answer: { review } }) {
  if (verdict === review.verdict) return [];
  const why = isSameFiles
    ? reasons
    : ["The service did not see all the files that were checked here.", ...reasons];
  return [
    el(
      "div",
      { id: "disagreement" },
      el("h3", {}, `Why the service's verdict is “${verdict}” and yours is “${review.verdict}”`),
      why.length > 0
        ? longList(why, (reason) => el("li", {}, reason))
        : el(
            "p",
            {},
            "The files, the policy and the rules are the same, so this page or the service has a fault.",
          ),
    ),
  ];
}
