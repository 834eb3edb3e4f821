// The editor's page: the text, its saving, and the panes beside it.

import { codeBox } from "./code.js";
import { focusField, Form } from "./form.js";
import "./inserting.js";
import { newNumbers, refresh, showSeed } from "./preview.js";
import "./reference.js";
import { Saver, setAside } from "./saver.js";
import "./suggestions.js";

const PREVIEW_PAUSE_MS = 300;
const VIEW_KEY = "editor-view";
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.cloneNode(true);

const code = codeBox(byId("source"));
const { textarea } = code;
const notice = byId("save-notice");
const panes = document.querySelector(".panes");
let theirs; // the server's side of a conflict
let checkedText;
let previewTimer;

function showState(words, isTrouble = false) {
  if (words === "Saved" && form.isWaiting) return;
  const state = byId("save-state");
  if (isTrouble && state.textContent !== words) byId("announcer").textContent = words;
  state.textContent = words;
  state.classList.toggle("bad", isTrouble);
}

const saver = new Saver(textarea, {
  state: showState,
  conflict(reply) {
    theirs = reply;
    notice.innerHTML = reply.notice;
    notice.scrollIntoView({ block: "nearest" }); // nothing more is saved until it is answered
  },
  gone() {
    notice.replaceChildren(copyOf("draft-gone"));
    notice.scrollIntoView({ block: "nearest" });
  },
});

const form = new Form(byId("form"), code, {
  state: showState,
  edited() {
    if (saver.isSaved) saver.flush(); // which says so
    clearTimeout(previewTimer);
    refresh();
  },
});

// Both views show one source, so the one that is left must have written its last change to it.
async function showView(view) {
  if (view !== panes.dataset.view && !(await (view === "form" ? form.redraw() : form.flush()))) return;
  panes.dataset.view = view;
  for (const tab of byId("views").querySelectorAll("button")) tab.ariaPressed = tab.value === view;
}

async function goToLine(number) {
  await showView("yaml");
  code.goToLine(Number(number));
}

async function goToField(id) {
  await showView("form");
  focusField(id);
}

// The losing text is stored first, so that neither can be lost.
async function resolve(button) {
  const choice = button.dataset.resolve;
  await form.flush();
  const source = choice === "mine" ? theirs.source : textarea.value;
  button.disabled = textarea.readOnly = true;
  const url = await setAside(textarea.dataset.asideUrl, source);
  button.disabled = textarea.readOnly = false;
  if (!url) return showState("Not saved. That did not go through: try again.", true);
  if (choice === "anew") {
    saver.abandon();
    return location.assign(url);
  }
  if (choice === "theirs") code.replaceText(theirs.source);
  saver.resumeFrom(theirs);
  form.redraw();
  notice.replaceChildren(copyOf("kept-aside"));
  notice.querySelector("a").href = url;
  textarea.focus({ preventScroll: true });
}

function showPane(id, inView = true) {
  for (const tab of document.querySelectorAll(".side-pane .pane-tabs button")) {
    const pane = byId(tab.getAttribute("aria-controls"));
    pane.hidden = pane.id !== id;
    tab.setAttribute("aria-expanded", !pane.hidden);
  }
  if (inView) byId(id).scrollIntoView({ block: "nearest" });
}

function markFaults() {
  const isStale = checkedText !== undefined && checkedText !== textarea.value;
  byId("report-stale").hidden = !isStale;
  const faults = [...document.querySelectorAll(`#faults .faults li${isStale ? "" : ", #report .faults li"}`)];
  code.markLines(faults.map((fault) => Number(fault.querySelector("[data-line]").dataset.line)));
  form.showFaults(faults);
}

textarea.addEventListener("input", () => {
  markFaults();
  clearTimeout(previewTimer);
  previewTimer = setTimeout(refresh, PREVIEW_PAUSE_MS);
});

panes.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.key === "Enter") newNumbers();
  else if (event.key === "s") form.flush().then(() => saver.flush());
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".side-pane .pane-tabs button")) showPane(target.getAttribute("aria-controls"));
  if (target.matches("#views button")) showView(target.value).then(() => sessionStorage.setItem(VIEW_KEY, target.value));
  if (target.matches("[data-line], [data-yaml]")) goToLine(target.dataset.line ?? target.dataset.yaml);
  if (target.matches("[data-go]")) goToField(target.dataset.go);
  if (target.matches("[data-opens]")) byId(target.dataset.opens).showModal();
  if (target.matches("[data-closes]")) target.closest("dialog").close();
  if (target.matches("[data-resolve]")) resolve(target);
  if (target.matches("[data-seed]")) {
    showPane("preview");
    showSeed(target.dataset.seed);
    byId("seed").focus();
  }
});

byId("run-check").addEventListener("htmx:confirm", async (event) => {
  if (event.defaultPrevented || !form.isWaiting) return;
  event.preventDefault();
  if (await form.flush()) event.detail.issueRequest(true);
});
// Where the preview scrolls by itself, it keeps to the part that is being written.
byId("form").addEventListener("focusin", ({ target }) => {
  const pane = byId("preview");
  const place = target.id.match(/^f-parts-(\d+)/)?.[1];
  const shown = place ? pane.querySelectorAll("[data-part]")[place] : target.id === "f-question" && byId("trial");
  if (shown && pane.scrollHeight > pane.clientHeight) shown.scrollIntoView({ block: place ? "nearest" : "start" });
});
// Whoever goes on writing after a check wants the preview again.
byId("form").addEventListener("input", () => byId("check").hidden || byId("report").querySelector(".faults") || showPane("preview", false));

byId("run-check").addEventListener("htmx:beforeRequest", () => {
  checkedText = textarea.value;
  byId("report").replaceChildren();
  if (byId("faults").querySelector(".faults")) refresh(); // it may have been mended elsewhere, as by adding a topic
  markFaults();
  showPane("check");
});

// The server publishes what it has stored, so the text is saved first.
byId("report").addEventListener("htmx:confirm", async (event) => {
  if (event.target.id !== "publish") return;
  event.preventDefault();
  if ((await form.flush()) && (await saver.flush())) event.detail.issueRequest(true);
  else byId("save-state").scrollIntoView({ block: "nearest" });
});
byId("report").addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id === "publish") detail.parameters.revision = saver.revision;
});
byId("report").addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target.id !== "publish") return;
  textarea.inert = byId("form").inert = true; // anything typed now would be left out of the version
  detail.xhr.addEventListener("loadend", () => { textarea.inert = byId("form").inert = false; });
});

byId("discard").addEventListener("submit", () => saver.abandon());
document.addEventListener("htmx:afterSettle", markFaults);
document.addEventListener("topic-added", ({ target, detail }) => {
  const dialog = target.closest("dialog");
  dialog?.close();
  form.reshape(dialog && { field: "f-topic", do: "set", value: detail.slug });
  if (target.closest("#report")) byId("run-check").click();
});

textarea.readOnly = false; // anything typed before now would have passed for saved
const recovered = saver.recover();
if (recovered !== null) code.replaceText(recovered);
if (form.recover() || recovered !== null) form.redraw();
if (sessionStorage.getItem(VIEW_KEY) === "yaml") showView("yaml");
markFaults();
