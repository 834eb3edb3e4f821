// The Questions tab: edits sent in order, the Added badges, the focus and the sample's dialog.

const builder = document.getElementById("builder");
const lines = document.getElementById("lines");
const found = document.getElementById("found");
const peek = document.getElementById("peek");

// htmx's own queue drops a request whose form has been replaced meanwhile.
let queue = Promise.resolve();

function send(form, submitter) {
  const values = Object.fromEntries(new FormData(form, submitter));
  const request = () => htmx.ajax("POST", form.action, { source: builder, swap: "none", values });
  queue = queue.then(request).catch(() => {}); // site.js says what went wrong
  return queue;
}

// The list is about to be replaced, so nothing may be typed into it until it has been.
let rearrangements = 0;

async function rearrange(form, submitter) {
  const focused = lines.contains(document.activeElement) ? document.activeElement.id : "";
  rearrangements += 1;
  lines.inert = true;
  await send(form, submitter);
  rearrangements -= 1;
  lines.inert = rearrangements > 0;
  if (focused) catchFocus(document.getElementById(focused) ?? document.getElementById("chosen"));
  markAdded();
}

function catchFocus(element) {
  if (document.activeElement === document.body) element.focus({ preventScroll: true });
}

function markAdded() {
  for (const badge of found.querySelectorAll("[data-added]")) {
    badge.hidden = !lines.querySelector(`[data-template="${badge.dataset.added}"]`);
  }
}

builder.addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  event.preventDefault();
  rearrange(event.target, event.submitter);
});
lines.addEventListener("change", ({ target }) => send(target.form));

document.addEventListener("DOMContentLoaded", () => {
  const { q } = builder.querySelector(".finder").elements;
  if (q.value !== q.defaultValue) q.form.requestSubmit(); // typed before htmx was listening
});

let hadFocus = false;
found.addEventListener("htmx:beforeSwap", () => { hadFocus = found.contains(document.activeElement); });
found.addEventListener("htmx:afterSwap", () => {
  if (hadFocus) catchFocus(document.getElementById("matches"));
  markAdded();
});

document.getElementById("sample").addEventListener("htmx:afterSwap", () => peek.open || peek.showModal());
peek.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = peek.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === peek && outside) peek.close();
});
