"""What changed between two sources, line by line."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

_CONTEXT_LINES = 2
_MOST_LINES_MATCHED = 1000  # matching is quadratic; past this, all the lines count as changed


@dataclass(frozen=True, slots=True)
class ComparedLine:
    change: Literal["kept", "removed", "added"]
    number: int
    text: str


def differences(old: str, new: str) -> list[list[ComparedLine]]:
    """Each run of changed lines, with a little context."""
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > _MOST_LINES_MATCHED:
        return [_lines("removed", before, 0, len(before)) + _lines("added", after, 0, len(after))]
    runs = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT_LINES):
        run = []
        for operation, old_start, old_end, start, end in group:
            if operation == "equal":
                run += _lines("kept", after, start, end)
            else:
                run += _lines("removed", before, old_start, old_end)
                run += _lines("added", after, start, end)
        runs.append(run)
    return runs


def _lines(
    change: Literal["kept", "removed", "added"], texts: list[str], start: int, end: int
) -> list[ComparedLine]:
    return [ComparedLine(change, index + 1, texts[index]) for index in range(start, end)]
