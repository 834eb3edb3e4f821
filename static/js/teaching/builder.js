// What htmx leaves undone on the Questions tab: the sample's dialog, the Added badges and focus.

const peek = document.getElementById("peek");

function markAdded() {
  for (const badge of document.querySelectorAll("[data-added]")) {
    badge.hidden = !document.querySelector(`#lines [data-template="${badge.dataset.added}"]`);
  }
}

let focused = null;
document.addEventListener("htmx:beforeSwap", () => { focused = document.activeElement; });

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "sample" && !peek.open) peek.showModal();
  markAdded();
  if (!focused.isConnected && document.activeElement === document.body) {
    const fallback = target.id === "found" ? "matches" : "chosen";
    document.getElementById(fallback).focus({ preventScroll: true });
  }
});

peek.addEventListener("click", ({ target, clientX, clientY }) => {
  const { left, right, top, bottom } = peek.getBoundingClientRect();
  const outside = clientX < left || clientX > right || clientY < top || clientY > bottom;
  if (target === peek && outside) peek.close();
});
