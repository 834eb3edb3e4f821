"""Single and multiple choice. An answer is the letters of the options as they were shown."""

from fractions import Fraction
from string import ascii_uppercase

from grading.limits import MAX_LENGTH, Unreadable, too_long


def read_choice(typed: str, count: int, *, several: bool) -> frozenset[int]:
    """The places, from 0, of the options chosen by `B`, `AC` or `a, c`."""
    if len(typed) > MAX_LENGTH:
        raise too_long()
    letters = ascii_uppercase[:count]
    chosen = set("".join(typed.replace(",", " ").split()).upper())
    if not chosen:
        raise Unreadable("Choose at least one option." if several else "Choose an option.")
    if not chosen.issubset(letters):
        raise Unreadable(f"Choose from the options A to {letters[-1]}.")
    if len(chosen) > 1 and not several:
        raise Unreadable("Choose only one option.")
    return frozenset(map(letters.index, chosen))


def guess_chance(count: int, *, several: bool) -> float:
    """The chance of a blind guess: one option, or one of the sets that are not empty."""
    return 1 / (2**count - 1 if several else count)


def gate_penalty(marks: int | Fraction) -> Fraction:
    """What a wrong single choice costs in GATE, as a positive amount: a third of its marks."""
    return Fraction(marks) / 3
