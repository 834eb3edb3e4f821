// What htmx leaves undone on the Questions tab: the sample's dialog, the Added badges and focus.

const peek = document.getElementById("peek");

function markAdded() {
  for (const badge of document.querySelectorAll("[data-added]")) {
    badge.hidden = !document.querySelector(`#lines [data-template="${badge.dataset.added}"]`);
  }
}

// htmx gives the focus back to an element with the same id. This is for when there is none.
function catchFocus(id) {
  if (!focused.isConnected && document.activeElement === document.body) {
    document.getElementById(id).focus({ preventScroll: true });
  }
}

let focused = document.body;
document.addEventListener("htmx:beforeSwap", () => { focused = document.activeElement; });

new MutationObserver(() => {
  markAdded();
  catchFocus("chosen");
}).observe(document.getElementById("lines"), { childList: true });
document.getElementById("found").addEventListener("htmx:afterSwap", () => catchFocus("matches"));
document.getElementById("sample").addEventListener("htmx:afterSwap", () => peek.open || peek.showModal());

peek.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = peek.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === peek && outside) peek.close();
});
