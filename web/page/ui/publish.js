// Giving a recorded result a public address and a badge, and taking them back.

/** @import { Service } from "../service/client.js" */
import { resultPath } from "../service/client.js";
import { Failure } from "../service/request.js";
import { button, el } from "./dom.js";
import { taskView } from "./task.js";

/** @typedef {{ address: string, url: string, badge_url: string, markdown: string }} Publication */

/** @param {string} id of a result that is done */
export function publishView(id) {
  const path = `${resultPath(id)}/publication`;
  const task = taskView("publish-status");
  const state = el("div", { class: "publication" });
  /** @param {(service: Service) => Promise<Publication | undefined>} change */
  const action = (change) => () =>
    task.run(async (service) => {
      const publication = await change(service);
      const hadFocus = state.contains(document.activeElement);
      state.replaceChildren(...(publication ? publishedViews(publication, withdraw) : privateViews(publish)));
      if (hadFocus) task.view.focus();
    });
  const publish = action((service) => service.json("PUT", path));
  const withdraw = action((service) => service.delete(path).then(() => undefined));
  action((service) =>
    service.json("GET", path).catch((/** @type {unknown} */ error) => {
      if (!(error instanceof Failure && error.status === 404)) throw error;
    }),
  )();
  return el("div", { id: "publish", class: "receipt" }, el("h3", {}, "Publishing"), state, task.view);
}

/** @param {() => void} publish */
function privateViews(publish) {
  return [
    el(
      "p",
      {},
      "This result is private: opening it takes an access token. Publishing gives it a link that cannot be guessed, and a badge for a README. ",
      "Anyone with the link can then read the verdict, the receipt and the whole report: the name, size and checksum of every file, ",
      "the signers, and the lines and numbers that it quotes. The files themselves stay private.",
    ),
    el(
      "div",
      { class: "fields" },
      button({ id: "publish-result", class: "button" }, publish, "Publish this result"),
    ),
  ];
}

/**
 * The links start with this page's own address, which the service may not know.
 * @param {Publication} publication
 * @param {() => void} withdraw
 */
function publishedViews({ address, url, badge_url: badgeURL, markdown }, withdraw) {
  const page = new URL(`./#published=${encodeURIComponent(address)}`, location.href).href;
  const badge = new URL(`v1/published/${encodeURIComponent(address)}/badge.svg`, location.href).href;
  return [
    el(
      "p",
      {},
      "This result is published. Anyone with this link can read it: ",
      el("a", { id: "public-link", class: "link", href: page }, page),
    ),
    el(
      "p",
      {},
      el("img", {
        id: "badge",
        src: badge,
        alt: "The badge, with the verdict, its date and the start of the bundle's digest",
      }),
    ),
    el("p", { class: "quiet" }, "To show the badge in a README, copy this Markdown:"),
    el(
      "p",
      {},
      el(
        "code",
        { id: "badge-markdown", class: "copyable" },
        markdown.replace(badgeURL, badge).replace(url, page),
      ),
    ),
    el(
      "p",
      { class: "quiet" },
      "If you withdraw the result, this link and badge stop working permanently. Readers keep any copies that they saved.",
    ),
    el(
      "div",
      { class: "fields" },
      button({ id: "withdraw-result", class: "button" }, withdraw, "Withdraw this result"),
    ),
  ];
}
