// Checks, publishes or discards the ticked drafts, one after another.

import { post } from "./saver.js";

const LONGEST_CHECK_MS = 60_000;
const WORDS = { publish: ["Publishing", "published"], check: ["Checking", "passed"], discard: ["Discarding", "discarded"] };
const [form, all, progress] = ["many", "all", "progress"].map((id) => document.getElementById(id));
const ticks = () => [...document.querySelectorAll(".drafts input:enabled")];
let isBusy = false;

function enableButtons() {
  for (const button of form.querySelectorAll("button")) button.disabled = isBusy || !ticks().some((tick) => tick.checked);
}

// Resolves to whether it went well.
async function send(row, fields) {
  const outcome = row.querySelector(".outcome");
  const response = await post(row.dataset.url, { ...fields, revision: row.dataset.revision }, LONGEST_CHECK_MS).catch(() => null);
  if (!response?.ok) {
    outcome.textContent = response?.status === 404 ? "This is no longer a draft." : "That did not go through. Try again.";
    return false;
  }
  outcome.innerHTML = await response.text();
  if (outcome.querySelector("[data-ended]")) {
    Object.assign(row.querySelector("input"), { checked: false, disabled: true });
    row.querySelector("a").removeAttribute("href");
  }
  return !outcome.querySelector("[data-faulty]");
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = { ...Object.fromEntries(new FormData(form)), do: event.submitter.value };
  const [doing, done] = WORDS[fields.do];
  const rows = ticks().filter((tick) => tick.checked).map((tick) => tick.closest("li"));
  let well = 0;
  isBusy = true;
  enableButtons();
  for (const [place, row] of rows.entries()) {
    progress.textContent = `${doing} ${place + 1} of ${rows.length}. Keep this page open.`;
    well += await send(row, fields);
  }
  const rest = well < rows.length ? " The others say why not: open one to mend it." : "";
  progress.textContent = `${well} of ${rows.length} ${done}.${rest}`;
  isBusy = all.checked = false;
  enableButtons();
});

document.addEventListener("change", ({ target }) => {
  if (target === all) for (const tick of ticks()) tick.checked = all.checked;
  if (form) enableButtons();
});
addEventListener("beforeunload", (event) => isBusy && event.preventDefault());
