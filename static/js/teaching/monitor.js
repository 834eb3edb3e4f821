// Keeps the monitor fresh. The element that has the focus is never taken out of the page.

const EVERY = 10_000;
const monitor = document.getElementById("monitor");
const live = document.getElementById("live");
const stale = document.getElementById("stale");

function twinOf(element, fresh) {
  const twins = [...fresh.children];
  if (element.id) return twins.find((twin) => twin.id === element.id);
  if (element.href) return twins.find((twin) => twin.href === element.href);
  const twin = twins[[...element.parentNode.children].indexOf(element)];
  return twin?.tagName === element.tagName ? twin : undefined;
}

function update(shown, fresh) {
  const held = [...shown.children].find((child) => child.contains(document.activeElement));
  const twin = held && twinOf(held, fresh);
  const nodes = [...fresh.childNodes];
  if (!twin) {
    if (held) monitor.focus({ preventScroll: true }); // its row has left this list
    shown.replaceChildren(...nodes);
    return;
  }
  for (const node of [...shown.childNodes]) if (node !== held) node.remove();
  held.before(...nodes.slice(0, nodes.indexOf(twin)));
  held.after(...nodes.slice(nodes.indexOf(twin) + 1));
  update(held, twin);
}

// Gives the reason if it could not be done.
async function tryToUpdate() {
  try {
    const options = { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(EVERY) };
    const response = await fetch(location.href, options);
    if (response.status === 401) return "Sign in again in another tab.";
    if (!response.ok) return "The server did not answer properly.";
    const fresh = document.createElement("div");
    fresh.innerHTML = await response.text();
    update(monitor, fresh);
    return "";
  } catch {
    return "The server could not be reached.";
  }
}

let hasWaited = false;

async function refresh() {
  if (!live.checked || document.hidden) return;
  // Selected text gets one turn in which to be copied. It may stay selected for the whole exam.
  hasWaited = !hasWaited && !getSelection().isCollapsed && getSelection().containsNode(monitor, true);
  if (hasWaited) return;
  const reason = await tryToUpdate();
  stale.hidden = !reason;
  if (reason && !stale.textContent.endsWith(reason)) stale.textContent = `This list is out of date. ${reason}`;
}

live.parentNode.hidden = false;
live.addEventListener("change", refresh);
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, EVERY);
