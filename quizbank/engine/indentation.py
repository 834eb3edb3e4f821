"""Finds a wrongly indented line by trying others, since YAML often stumbles somewhere else."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile

from quizbank.engine.faults import Fault

_MOST_SUSPECTS = 6
_MOST_SHIFT = 4
_MOST_CHARACTERS_TRIED = 400_000


def misindented(
    source: str, faults: Sequence[Fault], is_sound: Callable[[str], bool]
) -> Fault | None:
    """The one line, perhaps with those under it, that would mend every fault if it moved."""
    lines = source.split("\n")
    moves = [move for at in _suspects(lines, faults) for move in _moves(lines, at)]
    moves.sort(key=lambda move: _unevenness(move[1]))
    for at, moved in moves[: _MOST_CHARACTERS_TRIED // (len(source) + 1)]:
        if is_sound("\n".join(moved)):
            wanted = _indent(moved[at])
            where = f"with {wanted} spaces, not {_indent(lines[at])}"
            under = sum(old != new for old, new in zip(lines, moved, strict=True)) > 1
            return Fault(
                at + 1,
                "The indentation of this line is wrong. Start it "
                f"{where if wanted else 'at the left edge'}"
                f"{', and move the lines under it with it' if under else ''}.",
            )
    return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _is_filled(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _suspects(lines: list[str], faults: Sequence[Fault]) -> list[int]:
    """Where each misplaced key is written, and the lines at and just before each fault."""
    suspects: list[int] = []
    for fault in faults:
        if fault.key:
            written = re.compile(rf"[ -]*{re.escape(fault.key)}:")
            found = [at for at, line in enumerate(lines) if written.match(line)]
            suspects += sorted(found, key=lambda at: abs(at + 1 - fault.line))[:2]
        if fault.of_layout:
            before = [at for at, line in enumerate(lines[: fault.line]) if _is_filled(line)]
            suspects += reversed(before[-3:])
    return list(dict.fromkeys(suspects))[:_MOST_SUSPECTS]


def _moves(lines: list[str], at: int) -> Iterator[tuple[int, list[str]]]:
    indent = _indent(lines[at])
    deeper = takewhile(lambda line: not line.strip() or _indent(line) > indent, lines[at + 1 :])
    for end in dict.fromkeys([at + 1, at + 1 + len(list(deeper))]):
        for wanted in range(
            max(0, min(indent - _MOST_SHIFT, indent // 2)), indent + _MOST_SHIFT + 1
        ):
            if wanted != indent:
                moved = [line and " " * wanted + line[indent:] for line in lines[at:end]]
                yield at, [*lines[:at], *moved, *lines[end:]]


def _unevenness(lines: list[str]) -> int:
    """How far the layout is from going in two spaces at a time, under lines that open something."""
    filled = [line.rstrip() for line in lines if _is_filled(line)]
    score = 0
    for above, line in pairwise(filled):
        step = _indent(line) - _indent(above) - 2 * above.lstrip().startswith("- ")
        score += _indent(line) % 2 + (step != 2 if above.endswith((":", "|")) else step > 0)
    return score
