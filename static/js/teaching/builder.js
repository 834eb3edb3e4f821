// The Questions tab: edits sent in order, the Added badges, the focus and the sample's dialog.

const builder = document.getElementById("builder");
const lines = document.getElementById("lines");
const found = document.getElementById("found");
const peek = document.getElementById("peek");
const unsavedNotice = document.getElementById("unsaved");

// htmx's own queue drops a request whose form has been replaced meanwhile.
let queue = Promise.resolve();
const inTurn = (step) => (queue = queue.then(step));

// Resolves to whether the server took it. If not, site.js says what went wrong.
async function post(url, values, event) {
  let taken = false;
  const note = ({ detail }) => { if (detail.elt === builder) taken = detail.successful; };
  builder.addEventListener("htmx:afterRequest", note);
  await htmx.ajax("POST", url, { source: builder, swap: "none", values, event }).catch(() => {});
  builder.removeEventListener("htmx:afterRequest", note);
  return taken;
}

// What has been typed into each line and has not reached the server. It goes before anything else.
const unsaved = new Map();

async function saveTyped() {
  let taken = true;
  for (const [url, values] of unsaved) {
    if (!(taken = await post(url, values))) break;
    if (unsaved.get(url) === values) unsaved.delete(url);
  }
  unsavedNotice.hidden = taken;
  return taken;
}

// The list is about to be replaced, so nothing may be typed into it until it has been.
const pressed = new Set();

async function rearrange(event) {
  const { target: form, submitter } = event;
  if (pressed.has(submitter ?? form)) return;
  const focused = lines.contains(document.activeElement) ? document.activeElement.id : "";
  const values = Object.fromEntries(new FormData(form, submitter));
  pressed.add(submitter ?? form);
  lines.inert = true;
  await inTurn(async () => (await saveTyped()) && post(form.action, values, event));
  pressed.delete(submitter ?? form);
  lines.inert = pressed.size > 0;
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

for (const area of [builder, document.getElementById("tally")]) {
  area.addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    event.preventDefault();
    rearrange(event);
  });
}
lines.addEventListener("change", ({ target: { form } }) => {
  unsaved.set(form.action, Object.fromEntries(new FormData(form)));
  inTurn(saveTyped);
});
unsavedNotice.querySelector("button").addEventListener("click", () => inTurn(saveTyped));
addEventListener("online", () => inTurn(saveTyped));
addEventListener("beforeunload", (event) => unsavedNotice.hidden || event.preventDefault());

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
