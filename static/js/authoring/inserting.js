// The Insert buttons, which write into the text box that was last used.

import { namesFor, typeInto } from "./names.js";
import { askForPicture, isPicture } from "./pictures.js";

const BLOCKS = {
  table: "| Heading | Heading |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |",
  code: "```python\nprint(1)\n```",
};
const byId = (id) => document.getElementById(id);
const [toolbar, form, chooser] = ["toolbar", "form", "picture-file"].map(byId);
let lastId = "f-question";
let expressionId = null; // if an expression was used since, a drawn value goes there, by its bare name

const target = () => byId(lastId) ?? byId("f-question");
const before = (box) => box.value.slice(0, box.selectionStart);
const isInMaths = (box) => (before(box).match(/(?<!\\)\$\$?/g) ?? []).length % 2 === 1;

// A table or a picture is a paragraph of its own.
function insertBlock(box, text) {
  const gap = (beside, breaks) => (beside.trim() ? "\n\n".slice(beside.match(breaks)[0].length) : "");
  typeInto(box, gap(before(box), /\n?\n?$/) + text + (gap(box.value.slice(box.selectionEnd), /^\n?\n?/) || (box.closest(".item") ? "" : "\n\n")));
}

function surround(box, fence) {
  const inside = box.value.slice(box.selectionStart, box.selectionEnd) || "x";
  typeInto(box, fence + inside + fence);
  box.setSelectionRange(box.selectionStart - fence.length - inside.length, box.selectionStart - fence.length);
}

async function insertPicture(box, file) {
  const { selectionStart, selectionEnd } = box;
  const written = await askForPicture(file);
  box.blur(); // the dialog hands back the focus, but not the caret
  box.focus();
  box.setSelectionRange(selectionStart, selectionEnd);
  if (written) insertBlock(box, written);
}

function listValues() {
  const buttons = namesFor(byId(expressionId) ?? target()).map(({ name, about }) => {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.dataset.name = name;
    button.append(Object.assign(document.createElement("code"), { textContent: name }), Object.assign(document.createElement("small"), { textContent: about }));
    return button;
  });
  byId("insert-value").replaceChildren(...(buttons.length ? buttons : ["There are none yet. Choose “Add a drawn number” first."]));
}

function openOnly(opener) {
  for (const button of toolbar.querySelectorAll("[aria-controls]")) {
    const menu = byId(button.getAttribute("aria-controls"));
    menu.hidden = button !== opener || !menu.hidden;
    button.ariaExpanded = !menu.hidden;
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("#toolbar button");
  if (button?.matches("[aria-controls=insert-value]") && target()) listValues();
  openOnly(button);
  const box = target();
  if (!button || !box) return;
  const { name, around, latex, block, figure } = button.dataset;
  if (name && byId(expressionId)) typeInto(byId(expressionId), name);
  else if (name) typeInto(box, `{{ ${name} }}`);
  else if (around) surround(box, around);
  else if (latex) typeInto(box, isInMaths(box) ? `${latex} ` : `$${latex}$`);
  else if (block) insertBlock(box, BLOCKS[block]);
  else if (figure) insertBlock(box, `{{ ${figure} }}`);
  else if (button.id === "insert-picture") chooser.click();
});

toolbar.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  toolbar.querySelector("[aria-expanded=true]")?.focus();
  openOnly(null);
});

form.addEventListener("focusin", ({ target: box }) => {
  expressionId = box.matches(".expression") ? box.id : null;
  if (!box.matches(".passage")) return;
  form.querySelector(".receives")?.classList.remove("receives");
  box.classList.add("receives");
  lastId = box.id;
});

chooser.addEventListener("change", () => {
  if (chooser.files.length) insertPicture(target(), chooser.files[0]);
  chooser.value = "";
});

function takePicture(event, { files, types }) {
  const file = [...files].find(isPicture);
  // A word processor copies text with a picture of that text beside it.
  if (!file || (event.type === "paste" && types.includes("text/rtf"))) return;
  event.preventDefault();
  insertPicture(event.target.matches(".passage") ? event.target : target(), file);
}

form.addEventListener("paste", (event) => takePicture(event, event.clipboardData));
form.addEventListener("drop", (event) => takePicture(event, event.dataTransfer));
form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
