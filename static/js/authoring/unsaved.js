// Offers back text that an editor could not save, since its draft may be gone by now.

import { setAside } from "./saver.js";

const offer = document.getElementById("unsaved");
const { storagePrefix, asideUrl } = offer.dataset;

for (const [key, kept] of Object.entries(localStorage)) {
  if (!key.startsWith(storagePrefix)) continue;
  const notice = offer.content.firstElementChild.cloneNode(true);
  notice.querySelector("button").addEventListener("click", async () => {
    const url = await setAside(asideUrl, JSON.parse(kept).source);
    if (!url) return notice.querySelector("span").replaceChildren("That did not go through. Try again.");
    localStorage.removeItem(key);
    location.assign(url);
  });
  offer.before(notice);
}
