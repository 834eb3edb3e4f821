// One question's inputs.

import { showReading } from "../reading.js";

export class Question {
  constructor(section, longestAnswer) {
    this.section = section;
    this.parts = [...section.querySelectorAll("[data-part]")].map((part) => ({
      name: part.dataset.part,
      box: part.querySelector("input[type=text]"),
      inputs: [...part.querySelectorAll("input")],
    }));
    for (const { box } of this.parts) if (box) box.maxLength = longestAnswer;
  }

  static typedIn({ box, inputs }) {
    return box ? box.value.toWellFormed?.() ?? box.value : inputs.filter((input) => input.checked).map((input) => input.value).join("");
  }

  get unreadable() {
    return this.parts.some(({ box }) => box?.getAttribute("aria-invalid") === "true");
  }

  get halfMatched() {
    return [...this.section.querySelectorAll("[role=radiogroup]")].some((row) => !row.querySelector(":checked"));
  }

  // Only what differs is touched, so the caret stays where it is.
  show(answers) {
    for (const part of this.parts) {
      const [typed] = answers[part.name];
      if (typed === Question.typedIn(part)) continue;
      if (part.box) {
        part.box.value = typed;
        showReading(part.box);
      } else {
        for (const input of part.inputs) input.checked = typed.includes(input.value);
      }
    }
  }

  // For answers that were typed while the server could not be asked.
  readAgain() {
    for (const { box } of this.parts) if (box && "unread" in box.dataset) showReading(box);
  }

  nextEmptyPartAfter(input) {
    const later = this.parts.slice(this.parts.findIndex(({ inputs }) => inputs.includes(input)) + 1);
    return later.find((part) => !Question.typedIn(part).trim())?.inputs[0];
  }
}
