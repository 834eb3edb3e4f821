"""The limits on a typed answer, and the error that refuses one."""

MAX_LENGTH = 500  # characters
MAX_TOKENS = 250  # numbers, names, signs and brackets
MAX_DEPTH = 25  # brackets, powers, signs, functions and divisions inside one another
MAX_EXPONENT = 300  # every step of the working is 0, or between 1e-300 and 1e300 in size
MAX_SYMBOL_POWER = 300  # the n of x^n in a formula
MAX_FUNCTIONS = 20  # logarithms, roots, exponentials, sines and counts in a formula
MAX_ENTRIES = 36  # of a vector or matrix


class Unreadable(ValueError):
    """The answer cannot be read with certainty. The text is plain, and meant for the student."""


class UnknownName(Unreadable):
    """A word or sign that is not mathematics we know. Before an equals sign, it is a label."""


class StrayText(UnknownName):
    """A word or sign that means nothing in particular here, and so may be meant as a unit."""

    def __init__(self, message: str, text: str) -> None:
        super().__init__(message)
        self.text = text


def too_long() -> Unreadable:
    return Unreadable(
        f"That is too long: the limit is {MAX_LENGTH} characters, or {MAX_TOKENS} numbers and "
        "signs. Work out part of it first."
    )


def too_deep() -> Unreadable:
    return Unreadable(
        f"That is nested more than {MAX_DEPTH} levels deep. Work out part of it first."
    )


def out_of_range() -> Unreadable:
    return Unreadable(
        "A number in that is too large or too close to zero: sizes run from "
        f"1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}."
    )
