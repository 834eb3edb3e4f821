// The text box, with highlighting. Tab is left alone, so that the keyboard is never trapped.

import { a as languages } from "../../vendor/prism-code-editor/core-Dr0o9A-8.js";
import { editorFromPlaceholder } from "../../vendor/prism-code-editor/index.js";

const INDENT = "  ";
const placeholder = /\{\{ (?:(?!\{\{ ).)*? \}\}/;

languages.template = {
  comment: { pattern: /(^|\s)#(?: .*|$)/m, lookbehind: true },
  key: { pattern: /(^ *(?:- )?)[a-z]\w*(?=:(?: |$))/im, lookbehind: true },
  maths: { pattern: /\$\$[^$]+\$\$|\$[^$\n]+\$/, inside: { placeholder } },
  placeholder,
  function: /\b[a-z]\w*(?=\()/,
  number: /\b\d+(?:\.\d+)?\b/,
};

export function codeBox(plain) {
  const editor = editorFromPlaceholder(plain, { language: "template", value: plain.value, wordWrap: true });
  const { textarea } = editor;
  for (const { name, value } of plain.attributes) textarea.setAttribute(name, value);

  const lineStart = (place) => (place ? editor.value.lastIndexOf("\n", place - 1) + 1 : 0);
  // Unlike setting the value, this keeps the browser's undo history.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  function newLine([start]) {
    const line = editor.value.slice(lineStart(start), start);
    const startsEntry = /^ *- \w+:/.test(line);
    const opensBlock = /: *\|?$/.test(line);
    type(`\n${line.match(/^ */)[0]}${INDENT.repeat(startsEntry + opensBlock)}`);
    return true;
  }

  function reindent([start, end], change) {
    const first = lineStart(start);
    const last = `${editor.value}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = editor.value.slice(first, last);
    const changed = lines.split("\n").map(change).join("\n");
    if (changed === lines) return true;
    textarea.setSelectionRange(first, last);
    type(changed);
    if (start < end) textarea.setSelectionRange(first, first + changed.length);
    return true;
  }

  const withControl = (event) => (event.ctrlKey || event.metaKey) && !event.altKey;
  Object.assign(editor.keyCommandMap, {
    Enter: (event, selection) => !withControl(event) && !event.isComposing && newLine(selection),
    "]": (event, selection) => withControl(event) && reindent(selection, (line) => INDENT + line),
    "[": (event, selection) => withControl(event) && reindent(selection, (line) => line.replace(/^ {1,2}/, "")),
  });

  // Lines that bring their own indentation must not get the one that Enter gave as well.
  textarea.addEventListener("paste", (event) => {
    const [start, end] = [textarea.selectionStart, textarea.selectionEnd];
    const isOnlyIndent = !editor.value.slice(lineStart(start), start).trim();
    if (isOnlyIndent && /^(?: +\S|\w+:.*\r?\n)/.test(event.clipboardData.getData("text"))) textarea.setSelectionRange(lineStart(start), end);
  });

  // `editor.lines` starts with the overlay, so a line's number is its index.
  return {
    textarea,
    replaceText(text) {
      textarea.value = text;
      textarea.dispatchEvent(new Event("input"));
    },
    markLines(numbers) {
      [...editor.lines].forEach((line, number) => line.classList.toggle("faulty", numbers.includes(number)));
    },
    goToLine(number) {
      const end = editor.value.split("\n", number).join("\n").length;
      textarea.setSelectionRange(end, end);
      textarea.focus({ preventScroll: true });
      editor.lines[number]?.scrollIntoView({ block: "center" });
    },
  };
}
