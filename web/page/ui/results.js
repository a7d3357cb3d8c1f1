// The list of the results that a token opens, with filters.

/** @import { Recorded, Service } from "../service/client.js" */
import { button, el } from "./dom.js";
import { count, dateAndTime } from "./format.js";
import { hasToken, taskView, tokenForm, tokenName } from "./task.js";

/** Each outcome is a verdict, or the state of a result that has none. */
const OUTCOMES = [
  ["", "Any"],
  ["verdict=pass", "Pass"],
  ["verdict=qualified", "Qualified"],
  ["verdict=unproven", "Unproven"],
  ["verdict=fail", "Fail"],
  ["state=refused", "Files not accepted (refused)"],
  ["state=error", "Service error"],
  ["state=running", "Being checked (running)"],
  ["state=waiting", "Waiting for the upload"],
];

export function resultsView() {
  const outcome = el(
    "select",
    { id: "filter-outcome" },
    ...OUTCOMES.map(([value = "", words = ""]) => el("option", { value }, words)),
  );
  const mine = el("input", { id: "filter-mine", type: "checkbox" });
  const sought = el("input", { id: "filter-name", type: "search", spellcheck: "false" });
  const rows = el("ul", { id: "result-rows", class: "results" });
  const tally = el("p", { id: "result-count", class: "quiet", role: "status" });
  const task = taskView("results-status");
  /** @type {Recorded[]} */
  let loaded = [];
  let cursor = "";

  const draw = () => {
    const word = sought.value.trim().toLowerCase();
    const shown = loaded.filter(
      ({ source, bundle_digest: digest = "" }) =>
        source.toLowerCase().includes(word) || digest.startsWith(word),
    );
    rows.replaceChildren(...shown.map(rowView));
    more.hidden = cursor === "";
    tally.textContent =
      cursor === ""
        ? count(shown.length, "result")
        : `${count(shown.length, "result")} among the newest ${loaded.length}`;
  };
  /** @param {Service} service @param {string} from the cursor, or "" for the newest */
  const load = async (service, from) => {
    const query = new URLSearchParams(outcome.value);
    if (mine.checked) query.set("by", tokenName());
    if (from) query.set("cursor", from);
    const page = await service.json("GET", `results?${query}`);
    [loaded, cursor] = [[...(from ? loaded : []), ...page.results], page.cursor];
    draw();
    listing.hidden = false;
  };
  const more = button(
    { id: "more-results", class: "button" },
    () => task.run((service) => load(service, cursor)),
    "Show older results",
  );
  for (const filter of [outcome, mine])
    filter.addEventListener("change", () => task.run((service) => load(service, "")));
  sought.addEventListener("input", draw);

  const filters = el(
    "div",
    { class: "filters", role: "group", "aria-label": "Filters" },
    el("label", {}, "File name or bundle digest", sought),
    el("label", {}, "Outcome", outcome),
    el("label", { class: "tick" }, mine, "Only results sent with my token"),
  );
  const listing = el("div", { class: "listing", hidden: "" }, filters, task.view, tally, rows, more);
  const { form } = tokenForm("Show the results", (service) => load(service, ""));
  if (hasToken()) queueMicrotask(() => form.requestSubmit());
  return el(
    "section",
    { id: "results-list", class: "card record" },
    el("h2", {}, "Recorded results"),
    el(
      "p",
      {},
      `These are the results for files that were sent to the assay service at ${location.host}, newest first.`,
    ),
    form,
    listing,
  );
}

/** @param {Recorded} record */
function rowView({ id, state, verdict, source, created, by, reason, bundle_digest: digest }) {
  const name = el("code", {}, source.replace(`uploads/${id}/`, ""));
  const facts = [
    dateAndTime(created),
    by ? `sent with the token named “${by}”` : "",
    digest ? `bundle digest ${digest.slice(0, 12)}` : "",
  ];
  return el(
    "li",
    { "data-outcome": verdict ?? state },
    el("span", { class: "label" }, verdict ?? state),
    el(
      "div",
      {},
      state === "done" || state === "running"
        ? el("a", { class: "link", href: `#result=${id}` }, name)
        : name,
      el("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
      reason !== undefined && el("p", {}, reason),
    ),
  );
}
