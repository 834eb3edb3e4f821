// When to send the work: soon after a change, again after a failure, and now and then for news.

import { Clock } from "./clock.js";
import { Work, noteLeftovers } from "./work.js";

const AFTER_CHANGE_MS = 1700; // within the two seconds promised, and long enough to type most answers whole
const HEARTBEAT_MS = 30_000;
const LAST_LOOK_MS = 3000 + 12_000 * Math.random(); // before the deadline, for news of an extension
const RECENT_MS = 5000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 5000;

// It fires "change" whenever there is something new to show, and "reached" on each reply.
export class Saver extends EventTarget {
  trouble = ""; // why the last send failed
  canStore = true;
  submitting = false;
  ended = false;
  #timer;
  #dueAt = Infinity;
  #sending = false;
  #failures = 0;
  #reachedAt = -Infinity;

  // `stale` says that the page is the browser's kept copy, so its time and deadline are old.
  constructor({ user, attempt, saveUrl, state }, stale) {
    super();
    const { sheet, deadline } = state;
    this.work = new Work({ user, attempt, saveUrl, sheet, confirmed: structuredClone(sheet), deadline, position: 0, timesLeft: state.left });
    const stored = this.work.catchUp();
    this.work.position = stored?.position ?? 0;
    this.clock = new Clock(state.now);
    if (stale && stored) {
      this.work.deadline = stored.deadline;
      this.clock.set(stored.serverTime + Math.max(0, Date.now() - stored.deviceTime));
    }

    addEventListener("online", () => this.sendIn(0));
    addEventListener("focus", () => this.sendIn(this.trouble || this.work.waiting ? 0 : RECENT_MS - this.msSinceReached));
    addEventListener("pagehide", () => this.#sendParting());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#sendParting() : this.sendIn(0)));
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== this.work.key) return;
      const dropped = this.work.catchUp()?.signedOut ?? !newValue;
      if (dropped && !this.trouble) this.sendIn(0); // to learn why
      else if (this.work.waiting) this.sendIn(LAST_RETRY_MS); // should that tab close
      this.#announce();
    });
    this.#store();
    this.sendIn(0);
  }

  get msLeft() {
    return (this.work.deadline ?? Infinity) - this.clock.now();
  }

  get msSinceReached() {
    return performance.now() - this.#reachedAt;
  }

  // `edit` gets the question's entry, and a function that stamps a new value for one of its cells.
  change(position, edit) {
    this.work.catchUp();
    edit(this.work.sheet[position], (value, cell, always) => (value === cell[0] && !always ? cell : [value, Math.max(this.clock.now(), cell[1] + 1)]));
    this.#store();
    if (this.work.waiting && !this.trouble) this.sendIn(AFTER_CHANGE_MS);
    this.#announce();
  }

  noteLeaving() {
    this.work.catchUp();
    this.work.timesLeft += 1;
    this.#store();
    this.sendIn(AFTER_CHANGE_MS);
  }

  submit(wanted) {
    this.submitting = wanted;
    if (wanted) this.sendIn(0);
    this.#announce();
  }

  end() {
    this.ended = true;
    this.#announce();
  }

  // No later than this, and perhaps sooner.
  sendIn(ms) {
    if (performance.now() + ms >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = performance.now() + ms;
    this.#timer = setTimeout(() => this.#send(), ms);
  }

  async #send() {
    this.#dueAt = Infinity;
    if (this.#sending || this.ended) return;
    this.#sending = true;
    const sentAt = performance.now();
    const submit = this.submitting;
    const { outcome, state, headers } = await this.work.send({ submit });
    this.#sending = false;
    this.trouble = state ? "" : outcome;
    this.#failures = state ? 0 : this.#failures + 1;
    if (outcome === "signed-out" || state) this.work.signedOut = !state;
    if (state) {
      this.#reachedAt = performance.now();
      this.clock.set(state.now);
      this.work.deadline = state.deadline;
      this.ended = state.ended && !this.work.waiting;
      this.dispatchEvent(new CustomEvent("reached", { detail: headers }));
    }
    this.#store();
    if (!state) this.sendIn(Math.min(FIRST_RETRY_MS * this.#failures, LAST_RETRY_MS) * (0.5 + Math.random() / 2));
    else if (this.submitting && !submit) this.sendIn(0);
    else if (this.work.waiting || this.submitting) this.sendIn(sentAt + AFTER_CHANGE_MS - performance.now());
    else this.sendIn(this.#quietMs);
    this.#announce();
  }

  get #quietMs() {
    const untilLastLook = this.msLeft - LAST_LOOK_MS;
    return untilLastLook > RECENT_MS ? Math.min(untilLastLook, HEARTBEAT_MS) : HEARTBEAT_MS;
  }

  // The page may be about to go, so this cannot wait for a send that is under way.
  #sendParting() {
    if (this.work.hasNews && !this.ended) this.work.send({ keepalive: true });
  }

  #store() {
    Object.assign(this.work, { serverTime: this.clock.now(), deviceTime: Date.now() });
    this.canStore = this.work.store();
    noteLeftovers(true); // each time, since a page in another tab may have cleared it
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
