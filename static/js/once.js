// One press does one thing, on every page, with nothing to declare.
// A second tap would otherwise send a form twice, or land on whatever has moved under the finger.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;
const RESEND_AFTER_MS = 10_000;

let last = null; // the last tap that counted
let touching = false;

const controlOf = (element) => element?.closest("button, a, summary, label, input, select, dialog");

function isSecondTap(event) {
  if (!last) return event.detail > 1; // the first was on the page before
  const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < FINGER_PX;
  const soon = event.timeStamp - last.at < DOUBLE_TAP_MS;
  // Browsers count a mouse's clicks, but not always a finger's, nor into a dialog that has opened.
  const uncounted = touching || (event.target.closest("dialog") && !last.control?.closest("dialog"));
  return near && (event.detail > 1 || (soon && uncounted));
}

addEventListener("pointerdown", ({ pointerType }) => { touching = pointerType === "touch"; }, true);

addEventListener("click", (event) => {
  const control = controlOf(event.target);
  // A key, a script or a label passing its click on is no tap.
  if (!event.detail || !control || last?.control.control === control) return;
  const moved = () => controlOf(document.elementFromPoint(last.x, last.y)) !== last.control;
  if (isSecondTap(event) && (!last || last.sent || moved())) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { control, x: event.clientX, y: event.clientY, at: event.timeStamp, sent: false };
  }
}, true);

// A key that is held down would press the button that a dialog or a swap has just focused.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
}, true);

function noteSent(control) {
  if (last && last.control === control) last.sent = true;
}

// On a slow line the second press comes much later. A download leaves its page in place, hence the limit.
let sent = null;
addEventListener("pageshow", () => { sent = null; });
addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp: at } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const what = JSON.stringify([...new FormData(form)].map(([name, value]) => [name, value.name ?? value]));
  if (sent?.form === form && sent.submitter === submitter && sent.what === what && at - sent.at < RESEND_AFTER_MS) {
    return event.preventDefault();
  }
  sent = { form, submitter, what, at };
  noteSent(submitter);
});

const awaitingReply = new WeakSet();
const pressed = (event, element) => ["click", "submit"].includes(event?.type) && (event.submitter ?? element);

document.addEventListener("htmx:confirm", (event) => {
  if (awaitingReply.has(pressed(event.detail.triggeringEvent, event.detail.elt))) event.preventDefault();
});
document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig: { verb, triggeringEvent, elt }, xhr } }) => {
  const control = verb !== "get" && pressed(triggeringEvent, elt);
  if (!control) return;
  noteSent(control);
  awaitingReply.add(control);
  xhr.addEventListener("loadend", () => awaitingReply.delete(control));
});
