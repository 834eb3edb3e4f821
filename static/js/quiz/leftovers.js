// On any page of a browser that has held a quiz: send up what is still waiting, and tidy away the
// rest. Someone else's paper is dropped at once. Their unsent answers wait for them to sign in.

import { dropPaper, dropPapersExceptOf } from "./kept.js";
import { Work, noteLeftovers } from "./work.js";

const user = Number(document.querySelector("script[data-user]").dataset.user);

async function clearUp(work) {
  work.signedOut = work.user !== user;
  if (work.signedOut) return work.store();
  const waited = work.waiting;
  let { outcome, state } = await work.send();
  if (outcome === "resend") {
    work.store();
    ({ outcome, state } = await work.send());
  }
  if (outcome === "missing") work.confirmed = work.sheet; // the attempt was deleted
  else if (outcome !== "saved") return;
  work.store();
  if (state && !state.ended) return;
  work.forget();
  await dropPaper(work);
  if (waited && document.querySelector(`[data-review-of="${work.attempt}"]`)) location.reload();
}

async function clearAll() {
  await dropPapersExceptOf(user);
  for (const work of Work.all()) await clearUp(work);
  noteLeftovers(Work.all().length > 0);
}

addEventListener("online", clearAll);
clearAll();
