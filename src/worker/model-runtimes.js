/* global RUNTIME_FILES */
// This script is part of the service worker. It answers for the files that run a model, which the
// precache leaves out, from the cache that was filled when the model was added. The build puts
// RUNTIME_FILES, the paths of those files by model, before this text.

const runtimes = Object.entries(RUNTIME_FILES).map(([model, paths]) => ({
  cacheName: `waver-runtime-${model}`,
  urls: paths.map((path) => new URL(path, self.registration.scope).href),
}));

async function forEachKeptRuntime(work) {
  for (const { cacheName, urls } of runtimes) {
    if (await caches.has(cacheName)) await work(await caches.open(cacheName), urls);
  }
}

// An update may start while offline, so it brings the new runtime of each model that is here.
self.addEventListener('install', (event) => {
  const fetchNew = async (cache, urls) => {
    for (const url of urls) {
      if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
    }
  };
  event.waitUntil(forEachKeptRuntime(fetchNew));
});

// Another copy of Waver on this origin shares the cache, so only this one's files are deleted.
self.addEventListener('activate', (event) => {
  const assets = new URL('assets/', self.registration.scope).href;
  const deleteOld = async (cache, urls) => {
    for (const request of await cache.keys()) {
      if (request.url.startsWith(assets) && !urls.includes(request.url))
        await cache.delete(request);
    }
  };
  event.waitUntil(forEachKeptRuntime(deleteOld));
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (!runtimes.some(({ urls }) => urls.includes(request.url))) return;
  // The two builds of the chat runtime share a script, so it may be in either's cache.
  const kept = caches.match(request, { ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
