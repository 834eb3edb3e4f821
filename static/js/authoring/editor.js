// The editor's page: the text, its saving, and the panes beside it.

import { codeBox } from "./code.js";
import { newNumbers, refresh, showSeed } from "./preview.js";
import "./reference.js";
import { Saver, setAside } from "./saver.js";

const PREVIEW_PAUSE_MS = 300;
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.cloneNode(true);

const code = codeBox(byId("source"));
const { textarea } = code;
const notice = byId("save-notice");
let theirs; // the server's side of a conflict
let checkedText;
let previewTimer;

function showState(words, isTrouble = false) {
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

// The losing text is stored first, so that neither can be lost.
async function resolve(button) {
  const choice = button.dataset.resolve;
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
  notice.replaceChildren(copyOf("kept-aside"));
  notice.querySelector("a").href = url;
  textarea.focus({ preventScroll: true });
}

function showPane(id) {
  for (const tab of document.querySelectorAll(".pane-tabs button")) {
    const pane = byId(tab.getAttribute("aria-controls"));
    pane.hidden = pane.id !== id;
    tab.setAttribute("aria-expanded", !pane.hidden);
  }
  byId(id).scrollIntoView({ block: "nearest" });
}

function markFaults() {
  const isStale = checkedText !== undefined && checkedText !== textarea.value;
  byId("report-stale").hidden = !isStale;
  const faults = document.querySelectorAll(`#faults [data-line]${isStale ? "" : ", #report .faults [data-line]"}`);
  code.markLines([...faults].map((fault) => Number(fault.dataset.line)));
}

textarea.addEventListener("input", () => {
  markFaults();
  clearTimeout(previewTimer);
  previewTimer = setTimeout(refresh, PREVIEW_PAUSE_MS);
});

textarea.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.key === "Enter") newNumbers();
  else if (event.key === "s") saver.flush();
  else return;
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".pane-tabs button")) showPane(target.getAttribute("aria-controls"));
  if (target.matches("[data-line]")) code.goToLine(Number(target.dataset.line));
  if (target.matches("[data-resolve]")) resolve(target);
  if (target.matches("[data-seed]")) {
    showPane("preview");
    showSeed(target.dataset.seed);
    byId("seed").focus();
  }
});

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
  if (await saver.flush()) event.detail.issueRequest(true);
  else byId("save-state").scrollIntoView({ block: "nearest" });
});
byId("report").addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.id === "publish") detail.parameters.revision = saver.revision;
});
byId("report").addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (target.id !== "publish") return;
  textarea.inert = true; // anything typed now would be left out of the version
  detail.xhr.addEventListener("loadend", () => { textarea.inert = false; });
});

byId("discard").addEventListener("submit", () => saver.abandon());
document.addEventListener("htmx:afterSettle", markFaults);
document.addEventListener("topic-added", ({ target }) => {
  refresh();
  if (target.closest("#report")) byId("run-check").click();
});

textarea.readOnly = false; // anything typed before now would have passed for saved
const recovered = saver.recover();
if (recovered !== null) code.replaceText(recovered);
markFaults();
