// Saves a draft, one request at a time. Until the server has the text, the browser keeps it too.

import { csrfToken } from "../site.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;
const GIVE_UP_MS = 15000;

export function post(url, fields, patience = GIVE_UP_MS) {
  return fetch(url, {
    method: "POST",
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    body: new URLSearchParams(fields),
    signal: AbortSignal.timeout(patience),
  });
}

// Stores a text as a draft of its own. Resolves to that draft's address, or to null.
export const setAside = (url, source) =>
  post(url, { source }).then(async (response) => (await response.json()).url).catch(() => null);

export class Saver {
  #saved; // the text that the server has at `revision`
  #unconfirmed = null; // sent with no reply: it goes again first, in case it did arrive
  #queue = Promise.resolve();
  #timer;
  #halted = false;

  // `on` has state(words, isTrouble), conflict(theirs) and gone().
  constructor(textarea, on) {
    this.textarea = textarea;
    this.on = on;
    this.revision = Number(textarea.dataset.revision);
    this.#saved = textarea.value;
    textarea.addEventListener("input", () => this.#changed());
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => this.isSaved || event.preventDefault());
  }

  get isSaved() {
    return this.#unconfirmed === null && this.textarea.value === this.#saved;
  }

  // Text that an earlier visit could not save, or null. If the draft has moved on, saving it conflicts.
  recover() {
    const kept = this.#stored((storage, key) => JSON.parse(storage.getItem(key)));
    if (!kept) return null;
    if (kept.source === this.#saved) {
      this.#forget(kept.source);
      return null;
    }
    if (kept.unconfirmed !== this.#saved) this.revision = kept.revision;
    return kept.source;
  }

  // Resolves to whether the server now has the text.
  flush() {
    clearTimeout(this.#timer);
    this.#queue = this.#queue.then(async () => {
      while (!this.#halted && !this.isSaved) {
        if (!(await this.#send())) return false;
      }
      if (this.#halted) return false;
      this.#forget(this.#saved);
      this.on.state("Saved");
      return true;
    });
    return this.#queue;
  }

  // Go on from the server's text, once a conflict is settled.
  resumeFrom({ source, revision }) {
    this.#saved = source;
    this.revision = revision;
    this.#halted = false;
    this.#changed();
  }

  // The page is about to be left on purpose.
  abandon() {
    this.#halted = true;
    this.#unconfirmed = null;
    this.#saved = this.textarea.value;
    this.#forget(this.#saved);
  }

  // Another tab may have kept a different text since, and that stays.
  #forget(source) {
    this.#stored((storage, key) => {
      if (JSON.parse(storage.getItem(key))?.source === source) storage.removeItem(key);
    });
  }

  #changed() {
    this.#keep();
    if (this.#halted) return;
    if (this.#unconfirmed === null) this.on.state("Saving…");
    this.#flushIn(PAUSE_MS);
  }

  #flushIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  async #send() {
    const source = (this.#unconfirmed ??= this.textarea.value);
    this.#keep();
    let response, reply;
    try {
      response = await post(this.textarea.dataset.saveUrl, { source, revision: this.revision });
      reply = await (response.ok || response.status === 409 ? response.json() : response.text());
    } catch {
      return this.#retry("The server cannot be reached. Your text is kept in this browser.");
    }
    if (response.status >= 500) return this.#retry("The server is in trouble. Your text is kept in this browser.");
    this.#unconfirmed = null;
    if (response.ok) {
      this.#saved = source;
      this.revision = reply.revision;
      return true;
    }
    if (response.status === 409) return this.#halt(() => this.on.conflict(reply));
    if (response.status === 404) return this.#halt(() => this.on.gone());
    const isPlain = response.headers.get("Content-Type")?.startsWith("text/plain");
    return this.#retry(isPlain ? reply : "The server refused it. Your text is kept in this browser.");
  }

  #retry(reason) {
    this.on.state(`Not saved. ${reason}`, true);
    this.#flushIn(RETRY_MS);
    return false;
  }

  #halt(tell) {
    this.#halted = true;
    this.on.state("Not saved", true);
    tell();
    return false;
  }

  #keep() {
    const kept = { source: this.textarea.value, revision: this.revision, unconfirmed: this.#unconfirmed };
    this.#stored((storage, key) => storage.setItem(key, JSON.stringify(kept)));
  }

  #stored(use) {
    try {
      return use(localStorage, this.textarea.dataset.storageKey);
    } catch {
      return null; // storage is full or blocked; saving to the server goes on
    }
  }
}
