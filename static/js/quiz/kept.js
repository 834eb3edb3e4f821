// The browser's own copy of a paper, which worker.js serves when the server cannot.

const PREFIX = "quiz-paper:";
const cacheName = ({ user, attempt }) => `${PREFIX}${user}:${attempt}`;
const canKeep = "serviceWorker" in navigator; // only over HTTPS, or on this machine

// Call it before the page has been changed.
export function snapshot() {
  const copy = document.documentElement.cloneNode(true);
  copy.dataset.kept = "";
  return `<!doctype html>${copy.outerHTML}`;
}

export async function keepPaper(work, html, policy, workerUrl) {
  if (!canKeep || (await caches.match(location.pathname, { cacheName: cacheName(work) }))) return;
  await document.fonts.load('1em "STIX Common"'); // a later question may be the first with maths
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const pictures = [...document.images].map(({ src }) => src);
  const cache = await caches.open(cacheName(work));
  await cache.addAll([...new Set([...loaded.filter((url) => /\.(css|js|woff2|svg)$/.test(url)), ...pictures])]);
  await navigator.serviceWorker.register(workerUrl);
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  await cache.put(location.pathname, new Response(html, { headers }));
}

export async function dropPaper(work) {
  if (canKeep) await caches.delete(cacheName(work));
}

export async function dropPapersExceptOf(user) {
  if (!canKeep) return;
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && !name.startsWith(`${PREFIX}${user}:`));
  await Promise.all(others.map((name) => caches.delete(name)));
}
