"""Labels and chains: `F1 = 8/11 ≈ 0.73` has a label and two sides."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from grading.limits import UnknownName, Unreadable
from grading.reader.tokens import HEDGE, INEQUALITY, ONE_ANSWER, RATIO

Side = TypeVar("Side")

_RELATION = re.compile(r"[=~:]")
_LETTER = re.compile(r"[^\W\d_]")
# A name that would also read as a value: e for an error, pi for a prior, a formula's own symbol.
_NAME = re.compile(
    r"(?!(?i:sqrt|cbrt|ln|log|exp|abs)[\d_(])[^\W\d_]\w*(?:\{\w+\})?(?:\([\w ,|]+\))?"
)
_VALUE_THEN_WORD = re.compile(r"[-+]?(?:[0-9.,]+(?:%| [^\W\d])|[0-9]*[.,][0-9]+[^\W\d]\w*$)")


def outside_brackets(text: str) -> Iterator[tuple[int, str]]:
    """The characters that no bracket encloses, with their places."""
    depth = 0
    for at, char in enumerate(text):
        if char in "([{":
            depth += 1
        elif char in ")]}":
            depth -= 1
        elif depth == 0:
            yield at, char


def split_outside_brackets(text: str, separators: str) -> list[str]:
    cuts = [at for at, char in outside_brackets(text) if char in separators]
    starts, ends = [0, *(cut + 1 for cut in cuts)], [*cuts, len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def read_sides(text: str, read: Callable[[str], Side]) -> list[Side]:
    """Read each side of a chain, passing over the labels that open it."""
    if not _RELATION.search(text):
        return [read(text)]
    *earlier, last = split_outside_brackets(text, "=~:")
    if not last:
        raise Unreadable("The answer stops short: a value must come last.")
    relations = [char for _, char in outside_brackets(text) if char in "=~:"]
    sides: list[Side] = []
    for side, relation in zip(earlier, relations, strict=True):
        if not side or (not sides and _NAME.fullmatch(side)):
            continue
        try:
            sides.append(read(side))
        except UnknownName:
            if sides or not _LETTER.search(side):
                raise
            _check_label(side)
        if sides and relation == ":":
            raise Unreadable(RATIO)
    return [*sides, read(last)]


def _check_label(label: str) -> None:
    """A label names the answer. It must not hide a second one."""
    outside = "".join(char for _, char in outside_brackets(label))
    has_value = re.search(r"(?<![\w^])[0-9]", outside)
    if _VALUE_THEN_WORD.match(label) or (has_value and HEDGE.search(outside)):
        raise Unreadable(ONE_ANSWER)
    if re.search("[,;]|(?<![^ ])or ", outside) or re.search(r"[0-9]\.[0-9]+ [^\W\d]", outside):
        raise Unreadable(ONE_ANSWER)
    if re.search("[<>≤≥≠]", outside) or label.endswith(("!", "/")):
        raise Unreadable(INEQUALITY)
