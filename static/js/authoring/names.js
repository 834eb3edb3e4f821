// The names that a box of the form may use, each with a few words on what it is.

const entryOf = (box) => box.id.replace(/-name$/, "");
const follows = (box, other) => Boolean(other.compareDocumentPosition(box) & Node.DOCUMENT_POSITION_FOLLOWING);

export function namesFor(box) {
  const drawn = [...document.querySelectorAll(".of-variables .name")]
    .filter((name) => !box.closest(".of-variables") || (follows(box, name) && name.dataset.field !== box.id))
    .map((name) => ({ name: name.value, about: document.getElementById(name.dataset.field).value }));
  // A text that students read before they answer may not show a key.
  const mayShowKeys = box.matches(".expression") || /-(solution|feedback)$/.test(box.id);
  if (!mayShowKeys || box.closest(".of-variables")) return drawn;
  const answers = [...document.querySelectorAll("#form [data-shape=name][id$=-name]")].filter((name) => {
    const entry = document.getElementById(entryOf(name));
    if (entry.closest(".of-steps") && !entry.closest(".of-steps").contains(box)) return false;
    return box.closest(".of-require") || (follows(box, entry) && box.id !== `${entry.id}-answer`);
  });
  const about = (name) => `the answer to ${document.getElementById(entryOf(name)).ariaLabel.toLowerCase()}`;
  return [...drawn, ...answers.map((name) => ({ name: name.value, about: about(name) }))];
}

// Unlike setting the value, this keeps the browser's undo history.
export function typeInto(box, text) {
  box.focus();
  document.execCommand("insertText", false, text);
}
