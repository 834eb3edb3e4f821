// The bar above the paper: the countdown, whether all is saved, and what to do if it is not.

import { asCountdown } from "./clock.js";

const WARNINGS = [[60_000, "One minute left."], [300_000, "Five minutes left."]];
const countdown = document.getElementById("countdown");
const saved = document.getElementById("saved");
let lastLeft = 0;
let lastDeadline;

function showWhen(name, shown) {
  document.querySelector(`[data-when=${name}]`).hidden = !shown;
}

export function showTime(left) {
  const text = left === Infinity ? "" : asCountdown(left);
  if (countdown.textContent !== text) countdown.textContent = text;
  countdown.className = left <= WARNINGS[0][0] ? "bad" : left <= WARNINGS[1][0] ? "warn" : "";
  const warning = WARNINGS.find(([at]) => left <= at && at < lastLeft);
  if (warning) document.getElementById("announcer").textContent = warning[1];
  lastLeft = left;
}

export function showSaving({ work, trouble, canStore, submitting, msLeft }) {
  const [text, tone] = !work.waiting ? ["Saved", "good"] : trouble ? ["Not saved yet", "warn"] : ["Saving…", ""];
  saved.textContent = text;
  saved.className = `badge ${tone}`;
  const [offline, timeIsUp] = [trouble === "offline", msLeft <= 0];
  showWhen("offline", offline && !timeIsUp);
  showWhen("time-up", timeIsUp && !trouble);
  showWhen("time-up-saved", timeIsUp && trouble && !work.waiting);
  showWhen("time-up-unsaved", timeIsUp && trouble && work.waiting);
  showWhen("signed-out", trouble === "signed-out" || trouble === "missing");
  showWhen("refused", trouble === "refused");
  showWhen("no-storage", !canStore);
  showWhen("submit-waits", submitting && trouble);
  const deadline = work.deadline ?? Infinity;
  if (deadline !== (lastDeadline ?? deadline)) {
    const [news, stale] = deadline > lastDeadline ? ["extended", "shortened"] : ["shortened", "extended"];
    showWhen(stale, false);
    showWhen(news, true);
    setTimeout(showWhen, 30_000, news, false);
  }
  lastDeadline = deadline;
}
