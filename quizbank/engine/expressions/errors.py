"""The one error that a template's expressions and text can raise."""

from collections.abc import Iterable
from difflib import get_close_matches


class ExpressionError(Exception):
    """A fault in plain words. `line` counts from 0 within the source that was given."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.line = line

    def below(self, lines: int) -> "ExpressionError":
        """The same fault, seen from a source that starts `lines` earlier."""
        return type(self)(self.message, self.line + lines)


class LimitError(ExpressionError):
    """The run has spent its whole budget, so trying other numbers with it is pointless."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append that offers the nearest known word, or nothing."""
    by_lower_case = {name.lower(): name for name in sorted(known)}
    nearest = get_close_matches(word[:60].lower(), by_lower_case, n=1)
    return f" Did you mean `{by_lower_case[nearest[0]]}`?" if nearest else ""
