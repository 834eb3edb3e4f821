// Lets a quiz be reloaded while offline or while the server is down, from the copy that kept.js made.
// For a page the server comes first, and one that it refuses is not served from here again.

const PATIENCE_MS = 6000;

addEventListener("install", (event) => {
  // Chromium drops a save that is still passing through the worker when its page closes.
  event.waitUntil(event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }));
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function forget(url) {
  for (const name of await caches.keys()) await (await caches.open(name)).delete(url);
}

async function serverOrKept(request) {
  const kept = await caches.match(request.url, { ignoreSearch: true, ignoreVary: true }).catch(() => null);
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept; // a script or style has its hash in its name
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fetch(request).catch(() => null), slow]);
  if (!response || response.status >= 500) return kept;
  if (!response.ok) await forget(request.url);
  return response;
}

addEventListener("fetch", (event) => {
  const { method, mode, destination } = event.request;
  if (method === "GET" && (mode === "navigate" || destination)) event.respondWith(serverOrKept(event.request));
});
