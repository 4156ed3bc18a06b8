// The service worker, which keeps the game for use offline.
//
// All of one version's files are in a folder named for it, and a page asks only for those of its
// own. A new version is fetched whole before it takes over, and then serves only pages that open
// later. An old one is kept while a page may still be playing it.

const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
/** Copies of the game in other folders of this host have caches too. */
const CACHE_PREFIX = `sugarfall ${site} `;
const CACHE = CACHE_PREFIX + VERSION;

worker.addEventListener("install", (event) => {
  event.waitUntil(install());
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(worker.clients.claim());
});

worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(site)) {
    event.respondWith(respond(event.request));
  }
});

// A page says which version it is, once it has started.
worker.addEventListener("message", (event) => {
  if (event.data === VERSION) {
    event.waitUntil(dropOldVersions());
  }
});

async function install() {
  const page = await fetch("index.html", { cache: "reload" });
  const text = await page.text();
  if (!page.ok || !text.includes(VERSION)) {
    throw new Error("The host is between two versions. The next visit will try again.");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => `${VERSION}/${file}`));
  // Some hosts redirect `index.html`, and a browser refuses a kept response that was redirected.
  await cache.put(site, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const isPage = [site, `${site}index.html`].includes(url.origin + url.pathname);
  const kept = isPage
    ? await caches.match(site, { cacheName: CACHE })
    : await caches.match(request);
  return kept ?? fetch(request);
}

async function dropOldVersions() {
  const windows = await worker.clients.matchAll({ type: "window" });
  const isUpdating = worker.registration.installing ?? worker.registration.waiting;
  if (windows.length > 1 || isUpdating) {
    return;
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) {
      await caches.delete(name);
    }
  }
}
