// The preview's controls. The server draws, renders and marks; htmx swaps the result in.

import "../question.js";

const form = document.getElementById("trial");
const seed = document.getElementById("seed");

export const refresh = () => form.dispatchEvent(new Event("refresh"));

export function showSeed(number) {
  seed.value = number;
  refresh();
}

export const newNumbers = () => showSeed((Number.parseInt(seed.value, 10) || 0) + 1);

// Only Check sends the answers: any other refresh starts the question afresh.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.triggeringEvent.type === "submit") return;
  for (const name of [...detail.formData.keys()]) {
    if (name.startsWith("part-") || name === "check") detail.formData.delete(name);
  }
});

form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-new-numbers]")) newNumbers();
  if (target.matches("[data-try-again]")) {
    form.addEventListener("htmx:afterSettle", () => form.querySelector("[data-part] input")?.focus(), { once: true });
    refresh();
  }
});

seed.addEventListener("input", refresh);
seed.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
