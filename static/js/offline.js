// Keeps each note that is opened, for worker.js to serve offline, and lists what this browser holds.

import { cleared } from "./privacy.js";

const CACHE = "notes";
const LIST = "/offline/";

async function keep() {
  await Promise.all([cleared, document.fonts.ready]);
  const cache = await caches.open(CACHE);
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name.split("#")[0]);
  const missing = [];
  for (const url of new Set(loaded.filter((url) => /\.(css|js|woff2|svg)$/.test(url)))) {
    if (!(await cache.match(url, { ignoreVary: true }))) missing.push(url);
  }
  await navigator.serviceWorker.register("/worker.js");
  // A file's name has its hash, so a new file means that the list's page is out of date too.
  if (missing.length) await cache.addAll([...missing, LIST]);
  if (document.querySelector("[data-note]")) await cache.add(location.pathname + location.search);
}

async function list(into) {
  const names = await caches.keys();
  for (const name of [...names.filter((name) => name.startsWith("quiz-paper:")), CACHE]) {
    const cache = await caches.open(name);
    const listed = new Set(); // a note is on its own page and on its topic's
    for (const request of await cache.keys()) {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith("/static/") || pathname === LIST) continue;
      const html = await (await cache.match(request, { ignoreVary: true })).text();
      const { title } = new DOMParser().parseFromString(html.match(/<title>.*?<\/title>/s)[0], "text/html");
      if (listed.has(title)) continue;
      listed.add(title);
      const link = Object.assign(document.createElement("a"), { href: request.url, textContent: title.replace(/ · Quizbank$/, "") });
      into.appendChild(document.createElement("li")).append(link);
      into.hidden = false;
      document.querySelector("[data-nothing-kept]").hidden = true;
    }
  }
}

function start() {
  if (!("serviceWorker" in navigator)) return document.querySelector("[data-cannot-keep]")?.removeAttribute("hidden");
  const into = document.querySelector("[data-kept-pages]");
  // Offline, or with storage full or forbidden, the page works as it is.
  (into ? list(into) : keep()).catch(() => {});
}

addEventListener("load", start);
