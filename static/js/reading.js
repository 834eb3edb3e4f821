// Shows how a typed answer is being read. The server does the reading; this only asks.

const PLAIN_DECIMAL = /^\s*[-+−]?(\d{1,15}\.?\d{0,15}|\.\d{1,15})\s*$/;
const NO_DIGITS = /^[-+−.\s]+$/;
const PAUSE_MS = 300;
const PATIENCE_MS = 10_000;
const pending = new WeakMap();
let lastAsked = Promise.resolve();
const problem = (message) => `<span class="bad">${message}</span>`;

// One at a time: a browser has six connections, and on a busy server these would leave none for a save.
function ask(url, isWanted) {
  const send = async () => {
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? response.text() : null;
  };
  return (lastAsked = lastAsked.then(() => (isWanted() ? send() : null)).catch(() => null));
}

// The HTML to show, or null if the server could not be asked.
async function readingOf(input, part) {
  const typed = input.value;
  if (!typed.trim() || (part.dataset.kind === "number" && PLAIN_DECIMAL.test(typed))) return "";
  if (NO_DIGITS.test(typed)) return problem("This has no digits yet.");
  const query = new URLSearchParams({ part: part.dataset.part, typed: typed.slice(0, 1000) });
  const url = `${part.closest("[data-reading-url]").dataset.readingUrl}?${query}`;
  return ask(url, () => input.value === typed);
}

// Marks the box `aria-invalid` if it cannot be read, and `data-unread` if that is not known yet.
export async function showReading(input) {
  const part = input.closest("[data-part]");
  const output = part.querySelector(".reading");
  const typed = input.value;
  const reading = await readingOf(input, part);
  if (input.value !== typed) return;
  output.innerHTML = reading ?? ("plain" in part.dataset ? problem("Type a plain decimal, like 0.73 or -2.") : "");
  input.toggleAttribute("data-unread", reading === null);
  input.setAttribute("aria-invalid", output.querySelector(".bad") !== null);
  input.dispatchEvent(new Event("reading", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-reading-url] [data-part] input[type=text]")) return;
  clearTimeout(pending.get(target));
  pending.set(target, setTimeout(showReading, PAUSE_MS, target));
});
