// Keeps what is in a practice question's boxes until it is checked, so that a reload loses nothing.
// The form's `data-keep-as` names the student, the variant and how many answers it has logged.

import { showReading } from "./reading.js";

const KEY = "practice-unchecked";
const MOST_KEPT = 20;

const openInputs = (form) => [...form.querySelectorAll("[data-part] input:enabled:not([readonly])")];
const isText = (input) => input.type === "text";
const isEdited = (input) => (isText(input) ? input.value !== input.defaultValue : input.checked !== input.defaultChecked);

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function keep(form) {
  const others = Object.entries(load()).filter(([name]) => name !== form.dataset.keepAs);
  const boxes = openInputs(form).map((input) => (isText(input) ? input.value : input.checked));
  const kept = [[form.dataset.keepAs, boxes], ...others].slice(0, MOST_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries(kept)));
  } catch {
    // Storage is full or forbidden, and practice works without it.
  }
}

function restore() {
  const form = document.querySelector("[data-keep-as]");
  if (!form) return;
  const inputs = openInputs(form);
  if (inputs.some(isEdited)) return keep(form); // the student was quicker than this script
  const boxes = load()[form.dataset.keepAs];
  if (boxes?.length !== inputs.length) return;
  for (const [index, input] of inputs.entries()) {
    if (!isText(input)) input.checked = boxes[index];
    else if (input.value !== boxes[index]) {
      input.value = boxes[index];
      showReading(input);
    }
  }
}

restore();
document.addEventListener("htmx:afterSwap", restore);
document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.keepAs) keep(target.form);
});
