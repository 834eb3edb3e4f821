// The form. It holds nothing itself: the server writes each edit into the source, which is what is saved.

import { setUpDraws } from "./draws.js";
import { post } from "./saver.js";

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const MOST_EDITS = 40;
const byId = (id) => document.getElementById(id);

export function focusField(id) {
  const field = byId(id);
  for (let folded = field?.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
  const within = field?.checkVisibility() ? field : field?.closest(".item");
  const box = within?.matches("div") ? [...within.querySelectorAll("textarea, input:not([data-tick])")].find((each) => each.checkVisibility()) : within;
  (box ?? within)?.focus();
  return box;
}

export class Form {
  #waiting = []; // edits that are not in the source yet
  #queue = Promise.resolve();
  #timer;
  #refusals = {};
  #beforeReshaping = null;

  // `code` has the source. `on` has state(words, isTrouble) and edited().
  constructor(root, code, on) {
    Object.assign(this, { root, code, on });
    root.addEventListener("input", ({ target }) => target.dataset.field && this.#typed(target));
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("button[data-does]");
      if (button) this.#pressed(button);
    });
    root.addEventListener("keydown", (event) => this.#onEnter(event));
    byId("undo").querySelector("button").addEventListener("click", () => this.#undo());
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => this.isWaiting && event.preventDefault());
    setUpDraws(root);
    root.inert = false;
  }

  get isWaiting() {
    return this.#waiting.length > 0;
  }

  // Edits that an earlier visit made to this very source, and could not send.
  recover() {
    const kept = this.#stored((storage, key) => JSON.parse(storage.getItem(key)));
    if (kept?.source === this.code.textarea.value) this.#waiting = kept.edits;
    return this.isWaiting;
  }

  // Each resolves to whether the source now has every edit.
  flush = () => this.#inTurn(() => this.#sendWaiting());
  redraw = () => this.reshape(null);

  // An edit that adds, removes or moves fields. Nothing is typed meanwhile, since their ids will change.
  async reshape(edit) {
    this.root.inert = true;
    const done = await this.#inTurn(async () => {
      if (!(await this.#sendWaiting())) return false;
      const before = this.code.textarea.value;
      const isSent = await this.#send(edit ? [edit] : [], { redraw: "" });
      this.#offerUndo(null);
      this.#beforeReshaping = before;
      return isSent;
    });
    this.root.inert = false;
    return done;
  }

  // `faults` are the list items of the preview and of the check.
  showFaults(faults) {
    const messages = new Map(Object.entries(this.#refusals).map(([id, words]) => [id, [words.replaceAll("`", "")]]));
    for (const fault of faults) {
      const message = fault.querySelector("[data-message]");
      if (!messages.has(fault.dataset.faultOf)) messages.set(fault.dataset.faultOf, [...message.cloneNode(true).childNodes]);
    }
    for (const place of this.root.querySelectorAll(".fault")) {
      const id = place.id.replace(/-fault$/, "");
      if (!messages.has(id) && !place.firstChild) continue;
      place.replaceChildren(...(messages.get(id) ?? []));
      if (byId(id)?.matches("input, textarea, select")) byId(id).ariaInvalid = messages.has(id) || null;
      if (messages.has(id)) place.closest("details")?.setAttribute("open", "");
    }
  }

  #typed(box) {
    const { field, does = "set" } = box.dataset;
    if ("reshapes" in box.dataset) return this.#changeShape(box, { field, do: does, value: box.value });
    if ("tick" in box.dataset) {
      const ticks = box.type === "radio" ? document.getElementsByName(box.name) : [box];
      for (const tick of ticks) this.#wait({ field: tick.id, do: "set", value: tick.checked ? "true" : "" });
      byId(`${field}-when`).value = "";
    } else {
      this.#wait({ field, do: does, value: box.type === "checkbox" ? String(box.checked) : box.value });
      if (box.id === `${field}-when`) byId(field).checked = false;
    }
  }

  #wait(edit) {
    this.#waiting = [...this.#waiting.filter((each) => each.field !== edit.field || each.do !== edit.do), edit];
    this.#keep();
    this.#offerUndo(null);
    this.on.state("Saving…");
    this.#flushIn(PAUSE_MS);
  }

  async #changeShape(select, edit) {
    if (await this.reshape(edit)) {
      if (edit.do === "set") this.#offerUndo("The kind is changed.");
    } else {
      select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.defaultSelected));
    }
    byId(select.id)?.focus() ?? byId(select.id.replace(/\w+-key$/, `${edit.value}-key`))?.focus();
  }

  async #pressed(button) {
    const { field, does, next, what } = button.dataset;
    if (!(await this.reshape({ field, do: does }))) return button.focus();
    const list = field.replace(/-\w+$/, "");
    if (does === "add") return focusField(byId(`${next}-key`) ? `${next}-key` : next)?.select();
    if (does === "remove") {
      this.#offerUndo(`${what} is removed.`);
      return (byId(`${list}-add`) ?? byId(list))?.focus({ preventScroll: true });
    }
    const moved = `${list}-${Number(field.match(/\d+$/)) + (does === "up" ? -1 : 1)}`;
    [does, "up", "down"].map((way) => byId(`${moved}-${way}`)).find((each) => !each.disabled).focus();
  }

  // In a list of short texts Enter moves on, and after the last one adds another.
  #onEnter(event) {
    const list = event.target.matches("textarea") && event.target.closest(".list:is(.of-options, .of-pairs, .of-extra, .of-require)");
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing || event.defaultPrevented) return;
    if (list || event.target.matches(".expression")) event.preventDefault();
    if (!list) return;
    const boxes = [...list.querySelectorAll("textarea")].filter((box) => box.checkVisibility());
    const next = boxes[boxes.indexOf(event.target) + 1];
    if (next) next.focus();
    else if (event.target.value) byId(`${list.id}-add`)?.click();
  }

  #offerUndo(words) {
    byId("undo").hidden = !words;
    byId("undo").firstElementChild.textContent = words;
  }

  async #undo() {
    this.code.replaceText(this.#beforeReshaping);
    await this.redraw();
    byId("f")?.focus({ preventScroll: true });
  }

  #inTurn(work) {
    clearTimeout(this.#timer);
    return (this.#queue = this.#queue.then(work));
  }

  #flushIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, delay);
  }

  async #sendWaiting() {
    while (this.isWaiting) {
      if (!(await this.#send(this.#waiting.slice(0, MOST_EDITS)))) {
        this.#flushIn(RETRY_MS);
        return false;
      }
    }
    return true;
  }

  async #send(edits, more = {}) {
    let reply;
    let reason = "The server cannot be reached.";
    try {
      const response = await post(this.root.dataset.url, { source: this.code.textarea.value, edits: JSON.stringify(edits), ...more });
      if (response.headers.get("Content-Type")?.startsWith("text/plain")) reason = await response.text();
      reply = await response.json();
    } catch {
      const kept = this.isWaiting ? "Your changes are kept in this browser." : "Try that again in a moment.";
      this.on.state(`Not saved. ${reason} ${kept}`, true);
      return false;
    }
    this.#waiting = this.#waiting.filter((edit) => !edits.includes(edit));
    for (const { field } of edits) delete this.#refusals[field];
    this.#refusals = { ...(reply.html ? {} : this.#refusals), ...reply.refusals };
    if (reply.html) this.#draw(reply.html);
    else this.#follow(reply.changed, edits);
    if (edits.length) this.code.replaceText(reply.source);
    this.#keep();
    this.on.edited();
    return true;
  }

  // Names that the server made from what was typed.
  #follow(changed, edits) {
    const typedIn = new Set([...edits, ...this.#waiting].map(({ field }) => field));
    for (const [id, value] of Object.entries(changed)) if (!typedIn.has(id) && byId(id)) byId(id).value = value;
  }

  #draw(html) {
    const open = [...this.root.querySelectorAll("details[open]")].map(({ id }) => id);
    this.root.innerHTML = html;
    for (const id of open) byId(id)?.setAttribute("open", "");
    setUpDraws(this.root);
  }

  #keep() {
    const kept = JSON.stringify({ source: this.code.textarea.value, edits: this.#waiting });
    this.#stored((storage, key) => (this.isWaiting ? storage.setItem(key, kept) : storage.removeItem(key)));
  }

  #stored(use) {
    try {
      return use(localStorage, `form-${this.code.textarea.dataset.storageKey}`);
    } catch {
      return null; // storage is full or blocked; the edits still wait in this page
    }
  }
}
