// The user's decisions: accepting what keeps the evidence from passing, and taking the policy away.

/** @import { Item as Given } from "../given/item.js" */
/** @import { Group, Item } from "../protocol.js" */
/** @import { Result } from "../verifier.js" */
import { commandOf, POLICY_FILE } from "../given/command.js";
import { restored, trustOf } from "../given/list.js";
import { button, el, section } from "./dom.js";
import { saveAs } from "./takeaway.js";
import { flagsKeptWhole } from "./wrapping.js";

/** @typedef {(allowance: string) => Promise<void>} Accept it fails for a pattern that matches nothing */

/**
 * @param {Group} group
 * @param {Accept} accept
 */
export function acceptGroupView({ id, items }, accept) {
  const pattern = el("input", {
    type: "text",
    required: "",
    spellcheck: "false",
    placeholder: "*.md or logs/",
    size: "12",
  });
  const some = el(
    "form",
    {},
    el("label", {}, "or only for", pattern),
    el("button", { class: "button" }, "Accept these"),
  );
  some.addEventListener("submit", (event) => {
    event.preventDefault();
    accept(`${id}=${pattern.value.trim()}`).catch((/** @type {Error} */ { message }) => {
      pattern.setCustomValidity(message);
      pattern.reportValidity();
    });
  });
  pattern.addEventListener("input", () => pattern.setCustomValidity(""));
  return el(
    "div",
    { class: "decide" },
    button({ class: "button", "data-accept": "all" }, () => accept(id), "Accept for all files"),
    items.length > 1 && some,
  );
}

/**
 * @param {Item} item
 * @param {Accept} accept
 */
export function acceptItemView({ allowance }, accept) {
  return (
    allowance !== undefined &&
    button({ class: "link accept", "data-accept": "one" }, () => accept(allowance), "Accept for this file")
  );
}

/**
 * @param {Given[]} items
 * @param {Result} result
 */
export function policyView(items, { ask }) {
  const { line, needsPolicy, steps } = commandOf(items);
  const trust = trustOf(items);
  const hasPolicy = [trust.policy, trust.root, ...trust.keys, ...trust.identities, ...trust.allow].some(
    Boolean,
  );
  const status = el("p", { class: "quiet", role: "status" });
  const save = () =>
    ask("policy", { trust: { ...trust, expect: [] } }).then(
      (policy) => saveAs(POLICY_FILE, policy),
      (/** @type {Error} */ error) => status.replaceChildren(el("span", {}, error.message)),
    );
  const before = needsPolicy ? ["Save the policy with the button below.", ...steps] : steps;
  return section(
    "decisions",
    "Repeat this check",
    el(
      "div",
      { class: "card decisions" },
      el(
        "p",
        {},
        ...before.map((step) => `${step} `),
        `${before.length > 0 ? "Then run" : "Run"} this command to get the same report in a terminal:`,
      ),
      el("p", {}, el("code", { id: "command", class: "copyable" }, ...flagsKeptWhole(line))),
      hasPolicy &&
        el(
          "p",
          { class: "quiet" },
          ...flagsKeptWhole(
            "A policy file stores the keys and signers that you trust, and the problems that you accepted. Load it here with “Use a policy”, or give it to the command with --policy.",
          ),
        ),
      hasPolicy && button({ id: "download-policy", class: "button" }, save, "Save the policy"),
      status,
    ),
  );
}

/**
 * A checksum that the page has set aside is not part of the verdict, and whoever pasted it may think that it is.
 * @param {Given[]} items
 * @param {(items: Given[]) => void} onChange
 */
export function unusedChecksumView(items, onChange) {
  const ids = items.filter(({ formerRole }) => formerRole === "digest").map(({ id }) => id);
  return (
    ids.length > 0 &&
    el(
      "p",
      { id: "unused-checksum" },
      "The checksum that you gave earlier was not compared with these files. ",
      button({ class: "link" }, () => onChange(restored(items, ids)), "Compare it now"),
    )
  );
}
