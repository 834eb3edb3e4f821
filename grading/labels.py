"""A vector whose entries are named, as in `w1 = 2, w2 = -1` or `(w1, w2) = (2, -1)`."""

import re
from collections.abc import Sequence

from grading.limits import Unreadable
from grading.reader.names import GREEK
from grading.reader.sides import split_outside_brackets

_LABELLED = re.compile(r"(?=[^=~:]*[^\W\d_])([^=~:]+)[=~:](.+)")
_SPACE_BEFORE_LABEL = re.compile(r"(?<=[0-9.)\]%]) (?=[^\W\d_][\w{}]*'? ?[=~:])")
_NAME = r"[^\W\d_][\w{}]*"
_NAMES_FIRST = re.compile(rf"[(\[]?({_NAME}(?:, ?{_NAME})+)[)\]]? ?[=~:](.+)")
_GROUP = re.compile(r"[(\[]([^()\[\]]*)[)\]](?:\^\{?[Tt⊤]\}?)?")
_UPDATED = re.compile(r"(?<=.)(?:'|\^?\*|\^?new)$")
_SERIES = re.compile(r"(.*?)([0-9]+)(\)?)")


def split_labels(text: str, asked: Sequence[str]) -> tuple[list[str], str]:
    """The names given to the entries, if there are any, and the vector without them."""
    if together := _NAMES_FIRST.fullmatch(text):
        # With nothing to compare it to, (b, w) = is a label like any other.
        return together[1].split(",") if asked else [], together[2].strip()
    if bracketed := re.fullmatch(rf"(?:{_NAME} ?= ?)?[(\[{{]([^()]*)[)\]}}]", text):
        entries = split_outside_brackets(bracketed[1], ",;")
    else:
        entries = split_outside_brackets(_SPACE_BEFORE_LABEL.sub(",", text), ",;")
    labelled = [found for entry in entries if (found := _LABELLED.fullmatch(entry))]
    if not 1 < len(labelled) == len(entries):
        return [], text
    names, values = zip(*(pair for e in labelled for pair in _spread(e[1], e[2])), strict=True)
    return list(names), f"({','.join(values)})"


def _spread(name: str, value: str) -> list[tuple[str, str]]:
    """`w = (2, 3)` names w1 and w2."""
    group = _GROUP.fullmatch(value.strip())
    entries = split_outside_brackets(group[1], ",;") if group else []
    if len(entries) < 2:
        return [(name, value)]
    return [(f"{plain_label(name)}{place}", entry) for place, entry in enumerate(entries, 1)]


def places_of(typed: Sequence[str], asked: Sequence[str]) -> list[int]:
    """Where each entry that was asked for stands among those typed.

    A part that does not name its entries takes only names that count up: w1, w2 or A, B, C.
    """
    names, wanted = list(map(plain_label, typed)), list(map(plain_label, asked))
    if sorted(names) == sorted(wanted):
        return [names.index(name) for name in wanted]
    if asked:
        raise Unreadable(f"Give {', '.join(asked)}, each once, or only the numbers in that order.")
    if not _counts_up(names):
        raise Unreadable(
            "The order of those entries is in doubt. Give only the numbers, in the order asked."
        )
    return list(range(len(names)))


def plain_label(label: str) -> str:
    """One spelling for W_1, w₁, w1 and, after an update, w1' or w1_new."""
    bare = _UPDATED.sub("", re.sub(r"[_{} ]", "", label).lower())
    return re.sub("^[a-z]+", lambda word: GREEK.get(word[0], word[0]), bare)


def _counts_up(names: list[str]) -> bool:
    first, steps = names[0], range(len(names))
    if (series := _SERIES.fullmatch(first)) and series[2].endswith("1"):
        return names == [f"{series[1]}{int(series[2]) + step}{series[3]}" for step in steps]
    return len(first) == 1 and names == [chr(ord(first) + step) for step in steps]
