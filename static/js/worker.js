// With no connection, serves the notes that offline.js kept, and otherwise a list of what is kept.
// A quiz's paper has its own worker, whose narrower scope wins.

const CACHE = "notes";
const LIST = "/offline/";
const PATIENCE_MS = 6000;

addEventListener("install", (event) => {
  event.waitUntil(event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }));
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()])));

const kept = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function page({ request, preloadResponse }) {
  const fromServer = Promise.resolve(preloadResponse).then((response) => response ?? fetch(request)).catch(() => null);
  const copy = await kept(request.url);
  if (!copy) return (await fromServer) ?? (await kept(LIST)) ?? Response.error();
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fromServer, slow]);
  return response && response.status < 500 ? response : copy;
}

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(page(event));
  else if (new URL(url).pathname.startsWith("/static/")) event.respondWith(fetch(event.request).catch(() => kept(url)));
});
