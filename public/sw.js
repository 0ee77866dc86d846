// One cache holds one whole build. The server puts the build's description in front of this file, as `self.build`.

/** @typedef {{ version: string, pages: Record<string, string>, files: Record<string, string> }} Build */

const worker = /** @type {ServiceWorkerGlobalScope & { build: Build }} */ (/** @type {unknown} */ (self));
const { version, pages, files } = worker.build;
const BUILD_PREFIX = 'build-';
const OWN_CACHE = BUILD_PREFIX + version;
/** Font slices and the owner's pictures are too many to fetch ahead, so each is kept once it has been used. */
const USED_CACHE = 'used';
const NOT_FOUND = '/404.html';

/**
 * @param {Cache} cache
 * @param {[string, string]} page its route, and the file that holds it on any host
 * @returns {Promise<void>}
 */
async function keepPage(cache, [route, file]) {
  const response = await fetch(file, { cache: 'no-cache' });
  const html = await response.text();
  // Hosts may add to a page, so it is checked by its stamp and not by a hash.
  if (!html.includes(version)) throw new Error(`${file} is not from this build`);
  // A copy, since a response that was redirected cannot answer a navigation.
  await cache.put(route, new Response(html, { headers: response.headers, status: route === NOT_FOUND ? 404 : 200 }));
}

/**
 * @param {Cache} cache
 * @param {[string, string]} file its path and its hash
 * @returns {Promise<void>}
 */
async function keepFile(cache, [path, integrity]) {
  await cache.put(path, await fetch(path, { integrity, cache: path.startsWith('/pkg/') ? 'default' : 'no-cache' }));
}

/** @returns {Promise<void>} */
async function install() {
  // Deleting first puts this cache last in order, even when an old build comes back.
  await caches.delete(OWN_CACHE);
  const cache = await caches.open(OWN_CACHE);
  try {
    await Promise.all([
      ...Object.entries(pages).map((page) => keepPage(cache, page)),
      ...Object.entries(files).map((file) => keepFile(cache, file)),
    ]);
  } catch (error) {
    await caches.delete(OWN_CACHE);
    throw error;
  }
}

/**
 * Another tab may still be running an older build, and may yet ask for one of its chunks.
 * @returns {Promise<void>}
 */
async function dropOlderBuilds() {
  if ((await worker.clients.matchAll()).length > 1) return;
  const builds = (await caches.keys()).filter((name) => name.startsWith(BUILD_PREFIX));
  await Promise.all(builds.slice(0, Math.max(0, builds.indexOf(OWN_CACHE))).map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function openPage(request, path) {
  const cached = await caches.match(path.replace(/(.)\/$/, '$1'), { cacheName: OWN_CACHE });
  return cached ?? fetch(request).catch(async () => (await caches.match(NOT_FOUND, { cacheName: OWN_CACHE })) ?? Response.error());
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 * @returns {Promise<Response>}
 */
async function keepOnUse(event, path) {
  const cache = await caches.open(USED_CACHE);
  const cached = await cache.match(path);
  if (cached && path.startsWith('/fonts/')) return cached;
  const response = await fetch(event.request).catch(() => cached ?? Response.error());
  if (response.status === 200) event.waitUntil(cache.put(path, response.clone()));
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => {
  if (event.data === 'accepted') event.waitUntil(worker.skipWaiting());
  // A page says its version once it has loaded.
  else if (event.data === version) event.waitUntil(dropOlderBuilds());
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin) return;
  if (request.mode === 'navigate') {
    event.respondWith(openPage(request, pathname));
  } else if (pathname in files || pathname.startsWith('/pkg/')) {
    const where = pathname in files ? { cacheName: OWN_CACHE } : {};
    event.respondWith(caches.match(pathname, where).then((cached) => cached ?? fetch(request)));
  } else if (/^\/(fonts|images)\//.test(pathname)) {
    event.respondWith(keepOnUse(event, pathname));
  }
});

worker.addEventListener('push', (event) => {
  /** @type {{ title: string, body: string, address: string, silent: boolean }} */
  const { title, body, address, silent } = event.data?.json() ?? { title: 'kimi-room', body: '', address: '/', silent: true };
  event.waitUntil(worker.registration.showNotification(title, { body, silent, data: address, icon: '/icons/icon-192.png' }));
});

/**
 * In a window that is open already, if there is one. A draft is saved as it is typed, so none is lost.
 * @param {string} address
 * @returns {Promise<void>}
 */
async function show(address) {
  const [open] = await worker.clients.matchAll({ type: 'window' });
  await (open ? Promise.all([open.navigate(address), open.focus()]) : worker.clients.openWindow(address));
}

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
