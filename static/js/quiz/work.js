// One student's work on one attempt, as this browser holds it and sends it to the server.

import { csrfToken } from "../site.js";
import { merged, unsent, withCells } from "./sheet.js";

const PREFIX = "quiz:";
const TIMEOUT_MS = 10_000;
const OUTCOMES = { 200: "saved", 409: "resend", 400: "refused", 401: "signed-out", 403: "signed-out", 404: "missing" };

// While this cookie is set, every other page loads leftovers.js.
export const noteLeftovers = (any) => {
  document.cookie = `quiz_leftovers=1; path=/; samesite=lax; max-age=${any ? 180 * 24 * 3600 : 0}`;
};

export class Work {
  // `sheet` is what the student sees, and `confirmed` what the server is known to have committed.
  // `misdated` lists cells that have been stamped again, so that no other tab brings them back.
  constructor(held) {
    this.misdated = [];
    this.timesLeft = 0;
    Object.assign(this, held);
  }

  static all() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => new Work(JSON.parse(localStorage.getItem(key))));
  }

  get key() {
    return `${PREFIX}${this.user}:${this.attempt}`;
  }

  get waiting() {
    return unsent(this.sheet, this.confirmed).urgent;
  }

  get hasNews() {
    return unsent(this.sheet, this.confirmed).changes.length > 0;
  }

  // Takes in what an earlier visit or another tab has stored, and returns it.
  catchUp() {
    let stored = null;
    try {
      stored = JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null; // storage is blocked, which `store` reports
    }
    if (stored) {
      this.timesLeft = Math.max(this.timesLeft, stored.timesLeft ?? 0);
      this.confirmed = merged(this.confirmed, stored.confirmed);
      this.misdated = [...new Set([...this.misdated, ...stored.misdated])];
      const dated = (sheet) => withCells(sheet, this.confirmed, (cell, known) => (this.misdated.includes(String(cell)) ? known : cell));
      this.sheet = merged(dated(this.sheet), dated(stored.sheet));
    }
    return stored;
  }

  // False if the browser would not keep it.
  store() {
    try {
      if (!this.signedOut) localStorage.setItem(this.key, JSON.stringify(this));
      else if (this.waiting) localStorage.setItem(this.key, JSON.stringify(this.#onlyUnsent()));
      else localStorage.removeItem(this.key);
      return true;
    } catch {
      return false;
    }
  }

  // After a sign-out, the next person at this browser must find nothing that the server already has.
  #onlyUnsent() {
    const blank = ([value]) => [typeof value === "string" ? "" : false, 0];
    return {
      ...this,
      misdated: [],
      sheet: withCells(this.sheet, this.confirmed, (cell, known) => (cell[1] > known[1] ? cell : blank(cell))),
      confirmed: withCells(this.confirmed, this.confirmed, blank),
    };
  }

  forget() {
    if (this.catchUp() && !this.waiting) localStorage.removeItem(this.key);
  }

  // Resolves to one of OUTCOMES or "offline", with the server's state if it gave it.
  async send({ submit = false, keepalive = false } = {}) {
    this.catchUp();
    const sent = structuredClone(this.sheet);
    const known = this.confirmed;
    let response, state;
    try {
      response = await fetch(this.saveUrl, {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: "application/json", "X-CSRFToken": csrfToken() ?? "", "X-Quiz-Student": this.user },
        body: JSON.stringify({ changes: unsent(sent, this.confirmed).changes, submit, left: this.timesLeft }),
        signal: AbortSignal.timeout(TIMEOUT_MS),
        redirect: "error",
        keepalive,
      });
      if (![200, 409].includes(response.status)) return { outcome: OUTCOMES[response.status] ?? "offline" };
      state = await response.json(); // a Wi-Fi sign-in page also answers 200, but not with this
      this.confirmed = merged(state.sheet, this.confirmed);
    } catch {
      return { outcome: "offline" };
    }
    this.catchUp();
    if (!response.ok) this.#restamp(known, state.now);
    else if (state.ended) this.confirmed = merged(this.confirmed, sent); // late saves are not in its sheet
    else this.confirmed = state.sheet; // if it has been reopened, what was late is waiting again
    this.sheet = merged(state.sheet, this.sheet);
    return { outcome: OUTCOMES[response.status], state, headers: response.headers };
  }

  // Stamps made while the device's clock had jumped ahead go back to when they were really made.
  #restamp(known, now) {
    const error = Math.max(0, this.serverTime + Date.now() - this.deviceTime - now);
    this.sheet = withCells(this.sheet, known, (cell, [, earlier]) => {
      if (cell[1] <= Math.max(now, earlier)) return cell;
      this.misdated.push(String(cell));
      return [cell[0], Math.max(Math.min(cell[1] - error, now), earlier + 1)];
    });
  }
}
