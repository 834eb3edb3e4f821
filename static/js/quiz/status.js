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
  if (left === Infinity) return;
  const text = asCountdown(left);
  if (countdown.textContent !== text) countdown.textContent = text;
  countdown.className = left <= WARNINGS[0][0] ? "bad" : left <= WARNINGS[1][0] ? "warn" : "";
  const warning = WARNINGS.find(([at]) => left <= at && at < lastLeft);
  if (warning) document.getElementById("announcer").textContent = warning[1];
  lastLeft = left;
  showWhen("time-up", left <= 0);
}

export function showSaving({ work, trouble, canStore, submitting }) {
  const [text, tone] = !work.waiting ? ["Saved", "good"] : trouble ? ["Not saved yet", "warn"] : ["Saving…", ""];
  saved.textContent = text;
  saved.className = `badge ${tone}`;
  showWhen("offline", trouble === "offline");
  showWhen("signed-out", trouble === "signed-out" || trouble === "missing");
  showWhen("refused", trouble === "refused");
  showWhen("no-storage", !canStore);
  showWhen("submit-waits", submitting && trouble);
  if (work.deadline > lastDeadline) {
    showWhen("extended", true);
    setTimeout(showWhen, 30_000, "extended", false);
  }
  lastDeadline = work.deadline;
}
