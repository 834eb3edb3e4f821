// Answering by keyboard: Enter moves on to the next empty part, and checks once there is none.

import "./reading.js";
import "./unchecked.js";

const isEmpty = (part) =>
  ![...part.querySelectorAll("input")].some((input) => (input.type === "text" ? input.value.trim() : input.checked));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  if (event.repeat) return event.preventDefault(); // a held key must not skip the solution
  if (!event.target.matches("[data-answers] input")) return;
  const checkStep = event.target.closest(".steps")?.querySelector("[name=check_step]");
  if (checkStep) {
    event.preventDefault();
    return checkStep.click();
  }
  const parts = [...event.target.form.querySelectorAll("[data-part]:not(.steps *)")];
  const later = parts.slice(parts.indexOf(event.target.closest("[data-part]")) + 1);
  const next = later.filter(isEmpty).map((part) => part.querySelector("input:enabled:not([readonly])")).find(Boolean);
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

// The bookmark outlives a check, but what it had to say is no longer news.
document.addEventListener("htmx:beforeSwap", () => {
  for (const name of ["data-reveal", "data-focus", "data-announce"]) {
    for (const node of document.querySelectorAll(`.keep [${name}]`)) node.removeAttribute(name);
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  // What the student asked for: a hint, a step or the solution.
  const asked = [...target.querySelectorAll("[data-reveal]")].pop();
  if (asked) return asked.scrollIntoView({ block: asked.dataset.reveal || "nearest" });
  if (!target.querySelector("[data-checked]")) return;
  const verdicts = [...target.querySelectorAll(".verdict:not(.steps *)")];
  const news = verdicts.find((verdict) => !verdict.matches(".good")) ?? verdicts.pop();
  // Centring the verdict brings the start of the solution into view below it.
  news?.scrollIntoView({ block: target.querySelector(".solution") ? "center" : "nearest" });
});
