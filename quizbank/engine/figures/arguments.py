"""Checks on what a template passes to a figure. Each refusal says what was expected."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from .geometry import Point
from .lettering import write_number

LARGEST_NUMBER = 1e9
LONGEST_LABEL = 40


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float, Real))  # the built-in types first, for speed


def is_list(value: Any) -> bool:
    return isinstance(value, (list, tuple, range)) or (
        isinstance(value, np.ndarray) and value.ndim > 0
    )


def read_list(value: Any, what: str, fewest: int, most: int | None = None) -> Sequence[Any]:
    """A list of `fewest` to `most` entries, or of exactly `fewest`."""
    most = fewest if most is None else most
    if not is_list(value):
        raise ValueError(f"{what} must be a list.")
    if not fewest <= len(value) <= most:
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        entries = "entry" if most == fewest == 1 else "entries"
        raise ValueError(f"{what} must have {wanted} {entries}, not {len(value)}.")
    return value.tolist() if isinstance(value, np.ndarray) else value


def check_switches(**switches: Any) -> None:
    """Refuse, say, the text "false", which would otherwise turn a solution's marks on."""
    for name, value in switches.items():
        if not isinstance(value, (bool, np.bool_)):
            raise ValueError(f"{name} must be true or false.")


def read_number(value: Any, what: str) -> float:
    if not _is_number(value) or not abs(value) <= LARGEST_NUMBER:
        raise ValueError(f"{what} must be a number between −10⁹ and 10⁹.")
    return float(value)


def read_numbers(value: Any, what: str, fewest: int, most: int | None = None) -> list[float]:
    each = f"Each entry of {what}"
    return [read_number(entry, each) for entry in read_list(value, what, fewest, most)]


def read_index(value: Any, what: str, count: int) -> int:
    index = read_number(value, what)
    if not index.is_integer() or not 0 <= index < count:
        raise ValueError(f"{what} must be a whole number from 0 to {count - 1}.")
    return int(index)


def read_point(value: Any, what: str) -> Point:
    x, y = read_numbers(value, what, 2)
    return x, y


def read_points(value: Any, what: str, fewest: int, most: int) -> list[Point]:
    each, coordinate = f"Each point in {what}", f"Each coordinate in {what}"
    pairs = (read_list(entry, each, 2) for entry in read_list(value, what, fewest, most))
    return [(read_number(x, coordinate), read_number(y, coordinate)) for x, y in pairs]


def read_label(value: Any, what: str, longest: int = LONGEST_LABEL) -> str:
    """Text as it stands, or a number written out."""
    if not isinstance(value, str):
        if isinstance(value, bool | np.bool_):
            return "true" if value else "false"
        if not _is_number(value):
            raise ValueError(f"{what} must be text or a number.")
        return write_number(read_number(value, what))
    if len(value) > longest or not value.isprintable():
        raise ValueError(f"{what} must be one line of at most {longest} characters.")
    return value.strip()


def read_labels(value: Any, what: str, count: int, longest: int = LONGEST_LABEL) -> list[str]:
    each = f"Each entry of {what}"
    return [read_label(entry, each, longest) for entry in read_list(value, what, count)]


def read_names(value: Any, what: str, count: int, longest: int) -> list[str]:
    """Labels that may be left out altogether."""
    return [""] * count if value is None else read_labels(value, what, count, longest)


def read_count(value: Any, what: str) -> str:
    """A count written out, or the short text (such as "?") that stands in for one."""
    if not isinstance(value, str) and read_number(value, what) < 0:
        raise ValueError(f"{what} cannot be negative.")
    return read_label(value, what, 8)


def total_of(counts: Sequence[Any]) -> float | str:
    """The sum of some counts, or "?" if one of them is hidden behind text."""
    return "?" if any(isinstance(count, str) for count in counts) else sum(counts)
