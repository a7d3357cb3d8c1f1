// The page's state: the list of items that the user gave. Each change to the list starts a new check.

/** @import { Arrival, Item, LastCheck } from "./given/item.js" */
/** @import { Result } from "./verifier.js" */
/** @import { OpenedResult } from "./ui/record.js" */
import { fromAllowance } from "./given/gather.js";
import { inspected } from "./given/inspect.js";
import { bundleOf, inRole, nameOf, restored, withoutEvidence } from "./given/list.js";
import { EMPTY_CHECK, shouldWaitForCheck, withArrivals } from "./given/suggest.js";
import { showGiven } from "./ui/given.js";
import { returnToGroup } from "./ui/groups.js";
import { onGiven } from "./ui/intake.js";
import { privateResultView, publishedView, recordedView } from "./ui/record.js";
import { reportView } from "./ui/report.js";
import { resultsView } from "./ui/results.js";
import { sendView, stopSendingUnless } from "./ui/send.js";
import { show, showCancelled, showError, showNothing, showWorking } from "./ui/stage.js";
import { Verifier } from "./verifier.js";

const verifier = new Verifier();

/** @type {Item[]} */
let items = [];
/** @type {LastCheck | undefined} what the check of those items found, once it has ended */
let lastCheck;
/** @type {OpenedResult | undefined} the recorded result that the URL names */
let opened;
let current = new AbortController();
/** @type {Promise<void> | undefined} the check that is under way */
let checking;
/** Arrivals join the list in the order in which they were given, however long each takes to gather. */
let lastArrival = Promise.resolve();
/** Cancelling or starting over also drops what is still being gathered. */
let gathering = new AbortController();

onGiven(addArrivals);
addEventListener("hashchange", followLink);
followLink();
// Without a service worker the page still works, but not offline.
navigator.serviceWorker?.register("offline.js").catch(() => {});

/** @param {Arrival[] | Promise<Arrival[]>} arriving */
function addArrivals(arriving) {
  const { signal } = gathering;
  if (!checking) restartWork();
  const gathered = Promise.resolve(arriving);
  gathered.catch(() => {}); // the error is shown below, once the earlier arrivals are in
  lastArrival = lastArrival.then(async () => {
    try {
      if (shouldWaitForCheck(await gathered, items)) await checking;
      if (signal.aborted) return;
      restartWork();
      const arrivals = await inspected(await gathered, verifier, lastCheck);
      if (!signal.aborted) check(withArrivals(items, arrivals, lastCheck));
    } catch (error) {
      if (signal.aborted) return;
      current.abort();
      showError(error);
    }
  });
}

/** Aborts the work in progress, and shows the progress bar. */
function restartWork() {
  current.abort();
  current = new AbortController();
  return { signal: current.signal, showProgress: showWorking(cancel) };
}

/**
 * Replaces the list of items, and verifies the new one.
 * @param {Item[]} list
 */
function check(list) {
  const work = verify(list).finally(() => {
    if (checking === work) checking = undefined;
  });
  checking = work;
  return work;
}

/** @param {Item[]} list */
async function verify(list) {
  const { signal, showProgress } = restartWork();
  // Otherwise the link to the list of results would not lead there again.
  if (location.hash === "#results") history.replaceState(null, "", location.pathname + location.search);
  setItems(list, undefined);
  const bundle = bundleOf(list);
  try {
    if (!bundle) return opened ? await showRecord(opened, signal) : showNothing(list.length > 0);
    const result = await verifier.verify(bundle, signal, showProgress);
    if (signal.aborted) return;
    const { missing, isArchive, files } = result.answer;
    setItems(list, { missing, isArchive, paths: files.paths });
    const record = opened ? recordedView(opened, result, list) : sendView(list, result);
    const accept = (/** @type {string} */ allowance) => acceptProblem(result, allowance);
    show(reportView(nameOf(list), result, record, { items: list, accept, onChange: check }));
  } catch (error) {
    if (signal.aborted) return;
    lastCheck = EMPTY_CHECK;
    showError(error);
  }
}

/**
 * @param {Item[]} list
 * @param {LastCheck | undefined} found
 */
function setItems(list, found) {
  [items, lastCheck] = [list, found];
  stopSendingUnless(list);
  showGiven(list, Object.keys(found?.missing ?? {}), check, startOver);
}

/**
 * Accepts a problem, checks again, and scrolls back to the problem's group if that is still there.
 * @param {Result} result
 * @param {string} allowance
 */
async function acceptProblem({ answer, ask }, allowance) {
  const [group = "", glob] = allowance.split("=");
  if (glob !== undefined) await ask("tryAllowance", { allowance });
  const problem = answer.review.groups.find(({ id }) => id === group)?.title ?? "";
  await check(withArrivals(items, [{ ...fromAllowance(allowance), problem }]));
  returnToGroup(group);
}

function stop() {
  current.abort();
  gathering.abort();
  gathering = new AbortController();
}

/** The evidence is set aside, so that it is not read again with whatever comes next. */
function cancel() {
  stop();
  const inUse = items.filter(({ role }) => role !== "unused").map(({ id }) => id);
  if (inRole(items, "evidence").length > 0)
    setItems(withoutEvidence(items, "You cancelled the check of these files."), undefined);
  showCancelled(() => check(restored(items, inUse)));
}

function startOver() {
  stop();
  opened = undefined;
  history.replaceState(null, "", location.pathname + location.search);
  check([]);
}

/** Opens the result, the published result or the list of results that the URL's fragment names. */
function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [id, address] = [link.get("result"), link.get("published")];
  if (!id && !address && !link.has("results")) return;
  stop();
  current = new AbortController();
  const { signal } = current;
  opened = undefined;
  setItems([], undefined);
  const onOpened = async (/** @type {OpenedResult} */ found) => {
    if (signal.aborted) return;
    opened = found;
    await showRecord(found, signal);
  };
  if (id) show(privateResultView(id, onOpened));
  else show(address ? publishedView(address, onOpened) : resultsView());
}

/**
 * @param {OpenedResult} recorded
 * @param {AbortSignal} signal
 */
async function showRecord(recorded, signal) {
  const result = await verifier.open(recorded.report);
  if (!signal.aborted)
    show(reportView(recorded.record.source.split("/").at(-1) ?? "", result, recordedView(recorded, result)));
}
