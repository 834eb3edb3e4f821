// After a sign-out or a deletion, the next person at this browser finds nothing of the last.
// Whatever a page stores falls under this rule without asking. The one exception is quiz answers
// that the server lacks, which quiz/leftovers.js cuts down to just those.

const QUIZ_ANSWERS = "quiz:";
const UNSAVED_DRAFT = "draft:";

export const cookie = (name) => document.cookie.match(`(?:^|; )${name}=(\\w+)`)?.[1];

async function clearBrowser() {
  for (const key of Object.keys(localStorage)) if (!key.startsWith(QUIZ_ANSWERS)) localStorage.removeItem(key);
  sessionStorage.clear();
  // These exist only over HTTPS, or on this machine.
  for (const worker of (await navigator.serviceWorker?.getRegistrations()) ?? []) await worker.unregister();
  for (const name of (await window.caches?.keys()) ?? []) await caches.delete(name);
  document.cookie = "signed_out=; path=/; max-age=0";
}

// Wait for this before storing anything as a page opens. Where storage is blocked, nothing was kept.
export const cleared = cookie("signed_out") ? clearBrowser().catch(() => {}) : Promise.resolve();

document.addEventListener("submit", (event) => {
  const signingOut = event.target.getAttribute("action")?.endsWith("/sign-out/");
  if (!signingOut || !Object.keys(localStorage).some((key) => key.startsWith(UNSAVED_DRAFT))) return;
  if (!confirm("This browser holds changes to a draft that were never saved. Sign out and lose them?")) event.preventDefault();
});

// Some browsers keep a page alive for Back whatever its headers say.
const openedWith = cookie("csrftoken"); // signing in or out changes it
addEventListener("pagehide", () => {
  for (const box of document.querySelectorAll("[type=password], [autocomplete$=password]")) box.value = "";
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || cookie("csrftoken") === openedWith) return;
  document.body.replaceChildren();
  location.reload();
});
