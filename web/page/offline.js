// The service worker, which keeps the page's own files for when there is no network. It sees no evidence.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// The build writes this script. It changes with every file, which makes browsers install anew.
importScripts("offline-files.js");

const { version, files, rare } = /** @type {{ version: string, files: string[], rare: string[] }} */ (
  Reflect.get(self, "assaySite")
);
const scope = worker.registration.scope;
const cacheName = `${scope} ${version}`;
const urls = ["./", ...files].map((file) => new URL(file, scope).href);

const rareURLs = rare.map((file) => new URL(file, scope).href);

worker.addEventListener("install", (event) => {
  const requests = urls.map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(
    caches
      .open(cacheName)
      .then((cache) => cache.addAll(requests))
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  const dropOlder = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== cacheName);
    await Promise.all(older.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(dropOlder());
});

// The network comes first, so that nobody checks evidence with an outdated verifier while online.
worker.addEventListener("fetch", (event) => {
  const [url = ""] = event.request.url.split(/[?#]/);
  const isRare = rareURLs.includes(url);
  if (event.request.method !== "GET" || !(isRare || urls.includes(url))) return;
  const keepIfRare = (/** @type {Response} */ response) => {
    const copy = isRare && response.ok && response.clone();
    if (copy) event.waitUntil(caches.open(cacheName).then((cache) => cache.put(url, copy)));
    return response;
  };
  event.respondWith(
    fetch(event.request).then(
      keepIfRare,
      async () => (await caches.match(url, { cacheName })) ?? Response.error(),
    ),
  );
});
