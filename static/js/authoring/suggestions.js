// Names and functions that begin as the word at the caret does, in an expression or a placeholder.

import { namesFor, typeInto } from "./names.js";

const MOST = 7;
const list = document.getElementById("suggestions");
const functions = JSON.parse(document.getElementById("functions").textContent)
  .map(([name, label, about]) => ({ name, label, about: about.replaceAll("`", ""), isFunction: true }));
let box, word, offered, chosen;

function close() {
  list.hidden = true;
  box?.removeAttribute("aria-activedescendant");
}

function choose(place) {
  chosen = (place + offered.length) % offered.length;
  [...list.children].forEach((item, each) => { item.ariaSelected = each === chosen; });
  box.setAttribute("aria-activedescendant", list.children[chosen].id);
}

function accept({ name, isFunction }) {
  box.setSelectionRange(box.selectionStart - word.length, box.selectionStart);
  typeInto(box, isFunction ? `${name}()` : name);
  if (isFunction) box.setSelectionRange(box.selectionStart - 1, box.selectionStart - 1);
  close();
}

function itemFor({ name, label, about }, place) {
  const item = Object.assign(document.createElement("li"), { id: `suggestion-${place}`, role: "option" });
  item.append(
    Object.assign(document.createElement("code"), { textContent: label ?? name }),
    Object.assign(document.createElement("small"), { textContent: about }),
  );
  return item;
}

function suggest({ target, isTrusted }) {
  close();
  if (!isTrusted || !target.matches("#form :is(.expression, .passage)")) return;
  box = target;
  const before = box.value.slice(0, box.selectionStart);
  word = before.match(/(?<![\w"])[A-Za-z]\w*$/)?.[0];
  if (!word || (box.matches(".passage") && before.lastIndexOf("{{ ") <= before.lastIndexOf("}}"))) return;
  const names = namesFor(box);
  if (names.some(({ name }) => name === word)) return;
  offered = [...names, ...functions].filter(({ name }) => name.startsWith(word)).slice(0, MOST);
  if (!offered.length) return;
  list.replaceChildren(...offered.map(itemFor));
  list.hidden = false;
  const { left, top, bottom } = box.getBoundingClientRect();
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.left = `${Math.max(0, Math.min(left, innerWidth - list.offsetWidth - 20))}px`;
  list.style.top = `${fitsBelow ? bottom + 2 : top - list.offsetHeight - 2}px`;
  box.setAttribute("aria-controls", list.id);
  choose(0);
}

const KEYS = {
  ArrowDown: () => choose(chosen + 1),
  ArrowUp: () => choose(chosen - 1),
  Enter: () => accept(offered[chosen]),
  Escape: close,
};

document.addEventListener("input", suggest);
document.addEventListener("focusout", close);
document.addEventListener("wheel", close, { passive: true });
document.addEventListener("keydown", (event) => {
  if (list.hidden) return;
  if (!KEYS[event.key]) return close();
  event.preventDefault();
  KEYS[event.key]();
}, true);
list.addEventListener("mousedown", (event) => {
  event.preventDefault(); // the box keeps the caret
  const item = event.target.closest("li");
  if (item) accept(offered[[...list.children].indexOf(item)]);
});
