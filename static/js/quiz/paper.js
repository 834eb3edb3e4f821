// Sitting a quiz. The whole paper is in the page, so nothing here waits for the server.

import { dropPaper, dropPapersExceptOf, keepPaper, snapshot } from "./kept.js";
import { Palette } from "./palette.js";
import { Question } from "./question.js";
import { Saver } from "./saver.js";
import { showSaving, showTime } from "./status.js";

const TICK_MS = 250;
const LOOKING_MS = 8000; // of the grace, for news of an extension
const SHORTCUTS = ["KeyN", "KeyP", "KeyM"]; // with Alt

const html = snapshot();
const setup = JSON.parse(document.getElementById("setup").textContent);
const [paper, inputs, summary] = ["paper", "questions", "summary"].map((id) => document.getElementById(id));
const questions = [...paper.querySelectorAll(".question")].map((section) => new Question(section, setup.longestAnswer));
const palette = new Palette(questions.length);
const saver = new Saver(setup, "kept" in document.documentElement.dataset);
const { work } = saver;
// A whole hall must not ask at once, so the larger the class, the more its requests are spread.
const turn = Math.random();
const lookEveryMs = Math.min(Math.max(4 * setup.classSize, 1000), LOOKING_MS);
const resultsAfterMs = 100 + turn * Math.min(setup.classSize, 6000);

function render() {
  questions.forEach((question, position) => question.show(work.sheet[position].answers));
  palette.show(work.sheet, work.position, questions);
  paper.querySelector("[data-do=flag]")?.setAttribute("aria-pressed", work.sheet[work.position].flag[0]);
  paper.querySelector("[data-do=previous]").disabled = work.position === 0;
  summary.querySelector("[data-do=submit]").textContent = saver.submitting ? "Submitting…" : "Submit";
  showSaving(saver);
  if (saver.ended) leave();
}

async function leave() {
  saver.removeEventListener("change", render);
  inputs.disabled = true;
  work.forget();
  await dropPaper(work).finally(() => location.replace(setup.reviewUrl));
}

function goTo(position, { focus = true } = {}) {
  if (position >= questions.length) return actions.summary();
  summary.close();
  work.position = position = Math.max(0, position);
  questions.forEach(({ section }, each) => { section.hidden = each !== position; });
  saver.change(position, (entry) => { entry.visited = true; });
  if (!focus) return;
  scrollTo(0, 0);
  questions[position].section.querySelector("h2").focus({ preventScroll: true });
}

function setFlag(flagged) {
  if (!inputs.disabled) saver.change(work.position, (entry, stamp) => { entry.flag = stamp(flagged, entry.flag); });
}

const actions = {
  next: () => goTo(work.position + 1),
  previous: () => goTo(work.position - 1),
  flag: () => setFlag(!work.sheet[work.position].flag[0]),
  "flag-and-next": () => { setFlag(true); actions.next(); },
  "unflag-and-next": () => { setFlag(false); actions.next(); },
  clear: () => saver.change(work.position, ({ answers }, stamp) => {
    // Even where it looks empty: another device may have given an answer.
    for (const part of Object.keys(answers)) answers[part] = stamp("", answers[part], true);
  }),
  summary: () => summary.open || summary.showModal(),
  "go-back": () => summary.close(),
  submit: () => saver.submit(true),
};

inputs.addEventListener("input", ({ target }) => {
  const position = questions.findIndex(({ section }) => section.contains(target));
  const part = questions[position].parts.find((each) => each.inputs.includes(target));
  saver.change(position, ({ answers }, stamp) => { answers[part.name] = stamp(Question.typedIn(part), answers[part.name]); });
});

document.addEventListener("click", ({ target }) => {
  const { do: action, go } = target.closest("[data-do], [data-go]")?.dataset ?? {};
  if (action) actions[action]();
  else if (go) goTo(Number(go));
});

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.repeat || summary.open) return;
  if (event.altKey && !event.ctrlKey && SHORTCUTS.includes(event.code)) {
    event.preventDefault();
    paper.querySelector(`[aria-keyshortcuts="Alt+${event.code.at(-1)}"]`).click();
  } else if (event.key === "Enter" && event.target.matches(".question input")) {
    event.preventDefault();
    const empty = questions[work.position].nextEmptyPartAfter(event.target);
    if (empty) empty.focus();
    else actions.next();
  }
});

let lastTick = performance.now();
let spentMs = 0;

function tick() {
  const left = saver.msLeft;
  const [elapsed, timeIsUp] = [performance.now() - lastTick, left <= 0];
  lastTick += elapsed;
  showTime(left);
  if (saver.ended) return;
  if (timeIsUp !== inputs.disabled) showSaving(saver);
  if (timeIsUp && !inputs.disabled) {
    if (!saver.submitting) summary.close();
    scrollTo(0, 0);
    if (work.waiting) saver.sendIn(0);
  }
  inputs.disabled = timeIsUp;
  if (timeIsUp && !saver.trouble) collect(-left);
  if (!timeIsUp && !document.hidden) spentMs += Math.min(elapsed, 4 * TICK_MS);
  if (spentMs >= 1000) {
    spentMs -= 1000;
    saver.change(work.position, (entry) => { entry.seconds += 1; });
  }
}

// Looks during the grace bring any extension, and show that the results can be reached.
// Should more time be given after the last, the results lead back here.
function collect(sinceEnd) {
  const look = Math.floor(Math.min(sinceEnd, LOOKING_MS) / lookEveryMs - turn);
  const sinceDue = sinceEnd - (look + turn) * lookEveryMs;
  const isOwed = look >= 0 && saver.msSinceReached >= Math.min(sinceDue, 2 * setup.graceMs);
  if (isOwed || work.waiting) saver.sendIn(0);
  else if (sinceEnd >= setup.graceMs + resultsAfterMs && navigator.onLine) saver.end();
}

// Switching tab both blurs and hides the page, which is one leaving.
function countLeaving() {
  let away = false;
  const setAway = (now) => {
    if (now && !away && !inputs.disabled) saver.noteLeaving();
    away = now;
  };
  addEventListener("blur", () => setAway(true));
  addEventListener("focus", () => setAway(false));
  document.addEventListener("visibilitychange", () => setAway(document.hidden), true); // before the parting save
}

let keeping = false;

saver.addEventListener("change", render);
saver.addEventListener("reached", async ({ detail: headers }) => {
  for (const question of questions) question.readAgain();
  if (keeping || saver.ended) return;
  keeping = true;
  // If this fails it is tried again after the next save.
  await keepPaper(work, html, headers.get("Content-Security-Policy"), paper.dataset.worker).catch(() => {});
  keeping = false;
});
document.addEventListener("reading", () => saver.ended || render());
summary.addEventListener("close", () => saver.submit(false));
addEventListener("beforeunload", (event) => {
  if (work.waiting && !saver.canStore) event.preventDefault();
});

if (setup.countsLeaving) countLeaving();
dropPapersExceptOf(setup.user);
document.getElementById("loading").hidden = true;
goTo(work.position, { focus: false });
tick();
setInterval(tick, TICK_MS);
