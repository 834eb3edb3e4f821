// Shows how a typed answer is being read. The server does the reading; this only asks.

const PLAIN_DECIMAL = /^\s*-?\d{0,15}\.?\d{0,15}\s*$/;
const PAUSE_MS = 300;
const pending = new WeakMap();

async function showReading(input) {
  const part = input.closest("[data-part]");
  const output = part.querySelector(".reading");
  const typed = input.value;
  let reading = "";
  if (!PLAIN_DECIMAL.test(typed)) {
    const query = new URLSearchParams({ part: part.dataset.part, typed: typed.slice(0, 1000) });
    const url = `${input.closest("[data-reading-url]").dataset.readingUrl}?${query}`;
    const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (response?.ok) reading = await response.text();
  }
  if (input.value === typed) output.innerHTML = reading;
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-reading-url] [data-part] input[type=text]")) return;
  clearTimeout(pending.get(target));
  pending.set(target, setTimeout(showReading, PAUSE_MS, target));
});
