// The section "Repeat this check": the equivalent command, and the policy as a file.

/** @import { Item } from "../given/item.js" */
/** @import { Result } from "../verifier.js" */
import { commandOf, POLICY_FILE } from "../given/command.js";
import { trustOf } from "../given/list.js";
import { button, el, section } from "./dom.js";
import { saveAs } from "./download.js";
import { flagsKeptWhole } from "./wrapping.js";

/**
 * @param {Item[]} items
 * @param {Result} result
 */
export function repeatView(items, { ask }) {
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
