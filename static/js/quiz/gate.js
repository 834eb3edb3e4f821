// GATE mode's keypad and calculator.

import { Calculator } from "./calculator.js";

const keypad = document.getElementById("keypad");
const shownBox = () => document.querySelector(".question:not([hidden]) input[type=text]");

// The keypad stands in for a phone's keyboard. A real keyboard still works.
for (const box of document.querySelectorAll(".question input[type=text]")) box.inputMode = "none";

const placeKeypad = () => { keypad.hidden = !shownBox(); };
for (const section of document.querySelectorAll(".question")) {
  new MutationObserver(placeKeypad).observe(section, { attributeFilter: ["hidden"] });
}
placeKeypad();
document.addEventListener("click", ({ target }) => {
  if (target === shownBox()) keypad.scrollIntoView({ block: "nearest" });
});

// The text and the caret's place after a key.
function afterKey(key, text, start, end) {
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (key === "left") return [text, Math.max(0, start - 1)];
  if (key === "right") return [text, end + 1];
  if (key === "clear") return ["", 0];
  if (key === "sign") return text.startsWith("-") ? [text.slice(1), Math.max(0, end - 1)] : [`-${text}`, end + 1];
  if (key === "backspace") return start < end ? [before + after, start] : [before.slice(0, -1) + after, Math.max(0, start - 1)];
  if (key === "." && (before + after).includes(".")) return [text, end];
  return [before + key + after, start + 1];
}

keypad.addEventListener("mousedown", (event) => event.preventDefault()); // the caret stays in the box
keypad.addEventListener("click", ({ target, detail: clicks }) => {
  const box = shownBox();
  if (!target.matches("button")) return;
  const [text, caret] = afterKey(target.dataset.key ?? target.textContent, box.value, box.selectionStart, box.selectionEnd);
  box.value = text;
  if (clicks) box.focus({ preventScroll: true }); // but not when a keyboard pressed the key
  box.setSelectionRange(caret, caret);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

const calculator = new Calculator();
const panel = document.getElementById("calculator");
const opener = document.getElementById("open-calculator");
const TYPED_KEYS = { Enter: "=", Delete: "C", "!": "fact" };

function toggle(open) {
  panel.hidden = !open;
  opener.setAttribute("aria-expanded", open);
  (open ? panel : opener).focus({ preventScroll: true });
  if (open) panel.scrollIntoView({ block: "end" }); // which leaves the most of the question in sight
}

function press(key) {
  calculator.press(key);
  panel.querySelector("[data-show=display]").textContent = calculator.display;
  panel.querySelector("[data-show=working]").textContent = `${calculator.memory ? "M · " : ""}${calculator.working}`;
  panel.querySelector("[data-key=angle]").textContent = calculator.degrees ? "Deg" : "Rad";
  panel.querySelector("[data-key=hyp]").setAttribute("aria-pressed", calculator.hyperbolic);
}

opener.addEventListener("click", () => toggle(panel.hidden));
panel.addEventListener("click", ({ target, detail: clicks }) => {
  const key = target.closest("[data-key]")?.dataset.key;
  if (target.matches("[data-close]")) return toggle(false);
  if (key) press(key);
  if (clicks) panel.focus({ preventScroll: true }); // so that Enter means equals, not that key again
});
panel.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return toggle(false);
  if (event.ctrlKey || event.metaKey || event.altKey || (event.key === "Enter" && event.target !== panel)) return;
  const key = TYPED_KEYS[event.key] ?? event.key;
  if (!/^([-\d.+*/^()=%C]|Backspace|fact)$/.test(key)) return;
  event.preventDefault();
  press(key);
});
