// The five-state palette, and the summary that is shown before submitting.

const LABELS = {
  unvisited: "not visited",
  unanswered: "not answered",
  answered: "answered",
  flagged: "marked for review",
  "answered-flagged": "answered and marked for review",
};

const given = (entry) => Object.values(entry.answers).map(([typed]) => typed.trim() !== "");

function stateOf(entry) {
  const answered = given(entry).some(Boolean);
  if (entry.flag[0]) return answered ? "answered-flagged" : "flagged";
  if (answered) return "answered";
  return entry.visited ? "unanswered" : "unvisited";
}

function buttonFor(position, className) {
  const button = Object.assign(document.createElement("button"), { className, textContent: position + 1 });
  button.dataset.go = position;
  return button;
}

export class Palette {
  constructor(count) {
    this.tiles = Array.from({ length: count }, (_, position) => buttonFor(position, "tile"));
    for (const tile of this.tiles) document.querySelector(".palette").appendChild(document.createElement("li")).append(tile);
  }

  show(sheet, current, questions) {
    const unreadable = questions.map((question) => question.unreadable);
    const states = sheet.map(stateOf);
    this.tiles.forEach((tile, position) => {
      const warning = unreadable[position] ? ", cannot be read" : "";
      tile.dataset.state = states[position];
      tile.toggleAttribute("data-unreadable", unreadable[position]);
      tile.setAttribute("aria-label", `Question ${position + 1}, ${LABELS[states[position]]}${warning}`);
      if (position === current) tile.setAttribute("aria-current", "step");
      else tile.removeAttribute("aria-current");
    });
    for (const count of document.querySelectorAll(".legend .tile")) {
      const isWarning = "unreadable" in count.dataset;
      count.textContent = states.filter((state, at) => (isWarning ? unreadable[at] : state === count.dataset.state)).length;
      count.parentNode.hidden = isWarning && !unreadable.includes(true);
    }
    showList("unreadable", unreadable);
    showList("unfinished", sheet.map((entry, at) => !given(entry).every(Boolean) || questions[at].halfMatched));
  }
}

function showList(name, included) {
  const list = document.querySelector(`[data-list=${name}]`);
  const positions = included.flatMap((yes, position) => (yes ? [position] : []));
  list.hidden = positions.length === 0;
  if (list.dataset.positions === String(positions)) return; // or a focused button would be lost
  list.dataset.positions = positions;
  list.querySelector(".numbers").replaceChildren(...positions.map((position) => buttonFor(position, "small")));
}
