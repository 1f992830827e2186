// Keeps a copy of the desk or the workbench, so that it opens while its host is down.
//
// It answers only for the page and for the files that SITE lists. Releases, keys, uploads and the
// agency's frame always go to the network: a copy of any of them could outlive a withdrawal.
/* global SITE -- `attestry build` defines it above this file. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PAGE = "/";
const NETWORK_ONLY = ["/releases/*", "/.well-known/*", "/frame/"];
/** A worker's name changes with each deployment, so each has a cache of its own. */
const CACHE = worker.location.pathname;
/** How long the host has to send the page before the copy is shown. */
const PAGE_PATIENCE_MS = 3000;
/** How long each try at downloading a file may take. The later ones allow for a slow line. */
const DOWNLOAD_PATIENCE_MS = [5000, 10_000, 30_000, 60_000];
/** A host that asks for a password is not down. */
const SIGN_IN_STATUSES = [401, 407];

worker.addEventListener("install", (event) => {
  // Where the browser has this, these requests do not even wait for the worker to start.
  event.addRoutes?.(NETWORK_ONLY.map((urlPattern) => ({ condition: { urlPattern }, source: "network" })));
  event.waitUntil(install());
});
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== worker.location.origin) return;
  if (pathname === PAGE && request.mode === "navigate") {
    event.respondWith(page(request));
  } else if (SITE.assets.includes(pathname)) {
    event.respondWith(copyOf(pathname).then((copy) => copy ?? fetch(request)));
  }
});

/** Fails unless every file is kept, so that the previous worker's whole copy stays in use. */
async function install() {
  const cache = await caches.open(CACHE);
  const html = await download(PAGE);
  if (!(await html.clone().text()).includes(SITE.entry)) {
    throw new Error("The host serves the page of another deployment.");
  }
  await cache.put(PAGE, html);
  // One at a time, to leave the line and the connections to the open page.
  for (const path of SITE.assets) {
    // A name holds a hash of the contents, so a copy from any deployment will do.
    await cache.put(path, (await caches.match(path, { ignoreVary: true })) ?? (await download(path)));
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== CACHE) await caches.delete(name);
  }
  // The page that installed this worker may need its scanner after the host has gone down.
  await worker.clients.claim();
}

/** @param {string} path */
async function download(path) {
  for (const patience of DOWNLOAD_PATIENCE_MS) {
    const request = fetch(path, { redirect: "error", signal: AbortSignal.timeout(patience) });
    const response = await request.then(whole).catch(() => undefined);
    if (response?.ok) return response;
  }
  throw new Error(`${path} could not be downloaded.`);
}

/**
 * The host's page if it comes in time, so that a new deployment shows at once, or else the copy.
 * @param {Request} request
 */
async function page(request) {
  const fromHost = fetch(request).then(whole);
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, PAGE_PATIENCE_MS));
  const response = await Promise.race([fromHost.catch(() => undefined), tooLate]);
  if (response && (response.status < 400 || SIGN_IN_STATUSES.includes(response.status))) {
    return response;
  }
  return (await copyOf(PAGE)) ?? fromHost;
}

/**
 * Waits for the body too, since a host can also fail after its headers.
 * @param {Response} response
 */
async function whole(response) {
  await response.clone().arrayBuffer();
  return response;
}

/** @param {string} path */
function copyOf(path) {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}
