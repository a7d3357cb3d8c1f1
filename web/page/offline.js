// The service worker, which caches the page's own files so that it works offline. It never sees the user's files.
//
// Each load of the page asks the server which version it has, so that nobody uses an outdated verifier while the
// server works. That tab and its workers are then "pinned": they get only the files of that one version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build writes this script. It changes whenever any file does, which makes browsers install this worker again.
const FILE_LIST = "offline-files.js";
importScripts(FILE_LIST);

const TIMEOUT_MS = 4000;
/** The version of a server that asks for a login or has moved the page. Its files are not cached. */
const UNKNOWN = "unknown";

const {
  version,
  files,
  rare: onDemand,
} = /** @type {{ version: string, files: string[], rare: string[] }} */ (Reflect.get(self, "assaySite"));
const scope = worker.registration.scope;
const urlOf = (/** @type {string} */ file) => new URL(file, scope).href;
const cacheOf = (/** @type {string} */ kept) => `${scope} ${kept}`;
const urls = ["./", ...files].map(urlOf);
const onDemandURLs = onDemand.map(urlOf);
/** The cache that records each client's version. A variable would be lost when the browser stops this worker. */
const PINS = cacheOf("pins");

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropUnused().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const [url = ""] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !(urls.includes(url) || onDemandURLs.includes(url))) return;
  event.respondWith(event.request.mode === "navigate" ? loadPage(event, url) : loadFile(event, url));
});

async function install() {
  const cache = await caches.open(cacheOf(version));
  await cache.addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
  if ((await serverVersion()) !== version) {
    await caches.delete(cacheOf(version));
    throw new Error("The page changed on the server while it was being copied.");
  }
  await worker.skipWaiting();
}

/**
 * @param {FetchEvent} event
 * @param {string} url
 */
async function loadPage({ request, resultingClientId }, url) {
  const served = (await withTimeout(serverVersion())) ?? version;
  const fresh = served === version ? undefined : await withTimeout(fetch(request));
  const isFresh = fresh !== undefined && !isOutage(fresh);
  await dropClosedPins();
  await pin(resultingClientId, isFresh ? served : version);
  return isFresh ? fresh : ((await caches.match(url, { cacheName: cacheOf(version) })) ?? fetch(request));
}

/**
 * @param {FetchEvent} event
 * @param {string} url
 */
async function loadFile(event, url) {
  const pinned = (await (await caches.match(pinURL(event.clientId), { cacheName: PINS }))?.text()) ?? version;
  await pin(event.resultingClientId, pinned);
  const kept = await caches.match(url, { cacheName: cacheOf(pinned) });
  if (kept) return kept;
  if (pinned === UNKNOWN || !onDemandURLs.includes(url)) return fetch(event.request, { cache: "no-cache" });
  // A module that loads on demand may be fetched long after the page, when the server has another version.
  if ((await serverVersion()) !== pinned) return Response.error();
  const response = await fetch(event.request, { cache: "no-cache" });
  const copy = response.ok && response.clone();
  if (copy) event.waitUntil(caches.open(cacheOf(pinned)).then((cache) => cache.put(url, copy)));
  return response;
}

/** Returns undefined if the server is failing, or if the answer is not a list of files. */
async function serverVersion() {
  const response = await fetch(FILE_LIST, { cache: "no-store", redirect: "manual" });
  if (isOutage(response)) return undefined;
  return response.ok ? /"version":"(\w+)"/.exec(await response.text())?.[1] : UNKNOWN;
}

/** @param {Response} response */
function isOutage({ status }) {
  return status >= 500 || status === 408 || status === 429;
}

/**
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | undefined>} undefined if it fails or takes too long
 */
function withTimeout(answer) {
  return new Promise((resolve) => {
    setTimeout(() => resolve(undefined), TIMEOUT_MS);
    answer.then(resolve, () => resolve(undefined));
  });
}

/** @param {string} client */
function pinURL(client) {
  return urlOf(`?${client}`);
}

/**
 * A full disk must not keep the page from loading. A client without a pin gets this worker's version.
 * @param {string} client the client's ID, or "" if the request creates no client
 * @param {string} pinned
 */
async function pin(client, pinned) {
  if (client)
    await caches
      .open(PINS)
      .then((pins) => pins.put(pinURL(client), new Response(pinned)))
      .catch(() => {});
}

async function dropClosedPins() {
  const pins = await caches.open(PINS);
  const open = (await worker.clients.matchAll({ type: "all", includeUncontrolled: true })).map(({ id }) =>
    pinURL(id),
  );
  const closed = (await pins.keys()).filter(({ url }) => !open.includes(url));
  await Promise.all(closed.map((request) => pins.delete(request)));
}

/** An older version stays while a page that is open runs it. */
async function dropUnused() {
  await dropClosedPins();
  const pinned = await Promise.all((await (await caches.open(PINS)).matchAll()).map((each) => each.text()));
  const used = [PINS, ...[version, ...pinned].map(cacheOf)];
  const unused = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && !used.includes(name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}
