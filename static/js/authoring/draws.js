// "A whole number from 10 to 90": plain boxes that write the expression behind them.

const NUMBER = String.raw`-?\d*\.?\d+`;
const ITEM = String.raw`(?:${NUMBER}|"[^"\\,]*")`;
const isNumber = (text) => new RegExp(`^${NUMBER}$`).test(text);

const WAYS = {
  whole: {
    pattern: new RegExp(String.raw`^integer\((?<low>${NUMBER}), *(?<high>${NUMBER})\)$`),
    first: { low: "10", high: "90" },
    write: ({ low, high }) => `integer(${low}, ${high})`,
  },
  decimal: {
    pattern: new RegExp(String.raw`^decimal\((?<low>${NUMBER}), *(?<high>${NUMBER}), *places=(?<places>\d+)\)$`),
    first: { low: "0.1", high: "0.9", places: "2" },
    write: ({ low, high, places }) => `decimal(${low}, ${high}, places=${places})`,
  },
  choice: {
    pattern: new RegExp(String.raw`^choice\(\[(?<items>${ITEM}(?:, *${ITEM})*)\]\)$`),
    first: { items: "2, 5, 10" },
    write: ({ items }) => {
      const listed = items.split(",").map((item) => item.trim()).filter(Boolean);
      return `choice([${listed.map((item) => (isNumber(item) ? item : JSON.stringify(item))).join(", ")}])`;
    },
  },
};

const piecesOf = (row) => [...row.querySelectorAll("[data-piece]")];

function show(row, way, values = {}) {
  row.querySelector("[data-how]").value = way;
  for (const each of row.querySelectorAll("[data-for]")) each.hidden = !each.dataset.for.split(" ").includes(way);
  for (const box of piecesOf(row)) box.value = values[box.dataset.piece]?.replaceAll('"', "") ?? "";
}

function wayOf(expression) {
  return Object.keys(WAYS).find((way) => WAYS[way].pattern.test(expression));
}

export function setUpDraws(root) {
  for (const row of root.querySelectorAll(".drawn")) {
    const expression = row.querySelector("textarea");
    const way = wayOf(expression.value);
    show(row, way ?? "expression", WAYS[way]?.pattern.exec(expression.value).groups);
    row.addEventListener("input", ({ target }) => target !== expression && write(row, expression, target));
  }
}

function write(row, expression, changed) {
  const way = row.querySelector("[data-how]").value;
  if (changed.matches("[data-how]")) {
    show(row, way, WAYS[way]?.pattern.exec(expression.value)?.groups ?? WAYS[way]?.first);
    if (way === "expression") return expression.select();
  }
  const values = Object.fromEntries(piecesOf(row).map((box) => [box.dataset.piece, box.value.trim()]));
  const isWhole = Object.keys(WAYS[way].first).every((piece) => values[piece]);
  expression.value = isWhole ? WAYS[way].write(values) : "";
  expression.dispatchEvent(new Event("input", { bubbles: true }));
}
