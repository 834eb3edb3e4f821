"""Finding names where no heading says which column holds them."""

import re
from collections.abc import Sequence

from quizbank.rosters.roster import FileLine

_HEADS_NO_NAME = re.compile(
    "group|section|batch|branch|class|course|dep|program|role|status|gender|city|note|comment"
    "|parent|guardian|father|mother|user|login",
    re.IGNORECASE,
)
_STARTS_WITH_WORD = re.compile(r"[^\W\d]{2}\D* ")


class NameGuess:
    """A name is a line's first cell of words, or two side by side if most hold one word."""

    def __init__(self, lines: Sequence[FileLine], headings: FileLine | None = None) -> None:
        cells = headings.cells if headings else []
        self.ruled_out = {n for n, cell in enumerate(cells) if _HEADS_NO_NAME.search(cell)}
        firsts = [line.cell(found[0]) for line in lines if (found := self._worded(line))]
        self.in_two_cells = 2 * sum(" " not in name for name in firsts) >= len(firsts)

    def name_in(self, line: FileLine) -> str:
        found = self._worded(line)
        joined = self.in_two_cells and len(found) > 1 and found[1] == found[0] + 1
        return " ".join(map(line.cell, found[: 2 if joined else 1]))

    def _worded(self, line: FileLine) -> list[int]:
        """Cells with no digit, or failing that those like `Student 12`, but never an id."""
        cells = {
            n: cell
            for n, cell in enumerate(line.cells)
            if any(map(str.isalpha, cell)) and "@" not in cell and n not in self.ruled_out
        }
        plain = [n for n, cell in cells.items() if not any(map(str.isdigit, cell))]
        return plain or [n for n, cell in cells.items() if _STARTS_WITH_WORD.match(cell[:100])]
