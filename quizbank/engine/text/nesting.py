r"""Refusing the formulas that math-core cannot survive.

It recurses once for each level of nesting, braced or not (`\sqrt\sqrt x`), and overflows the
stack. Its time also doubles with each bracket that is opened and never closed.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from ..expressions import ExpressionError
from ..expressions.notation.commands import TOKEN, argument_count, is_letter, wraps_the_rest

MAX_DEPTH = 40  # on a 128 KB stack math-core survives about 60 levels
MAX_OPEN_BRACKETS = 10
MAX_CONSTRUCTS = 800  # too few to overflow a 2 MB stack, however they nest

_GROUPS = {"{": "}", r"\left": r"\right", r"\begin": r"\end"}
_FLAT = re.compile(r"\\(?:[bB]igg?[lrm]?|middle|(?:no)?limits|hline|hdashline|hspace|right|end)")
_OPENING = re.compile(
    r"[(\[⌈⌊⌜⌞〈❲⟅⟦⟨⟪⟬⟮⦃⦅⦇⦉⦋⦍⦏⦑⦓⦕⦗⧘⧚⧼⎰]|\\\{|\\(?:[bB]igg?l|mathopen|pm?od|[ul]lcorner"
    r"|l(?:l?[aA]ngle|ang|[vV]ert|floor|ceil|l?brack(?:et)?|[bB]race|l?paren\w*|group|moustache))(?![A-Za-z])"
)
_CLOSING = re.compile(r"[)\]⌉⌋⟩]|\\\}|\\r(?:angle|[vV]ert|floor|ceil|brace|brack)|\\[bB]igg?r")
_TAKES_A_DELIMITER = re.compile(r"\\(?:[bB]igg?[lrm]?|left|right|middle)")


@dataclass
class _Group:
    closer: str
    depth: int
    open_brackets: int = 0
    # For each command still being read, outermost first, how many arguments it is owed.
    owed: list[int] = field(default_factory=list)

    def inner(self, closer: str) -> "_Group":
        # An optional argument may turn out to be a plain bracket, so it inherits the count.
        brackets = self.open_brackets + 1 if closer == "]" else 0
        return _Group(closer, self.depth + len(self.owed) + 1, brackets)

    def count_bracket(self, change: int) -> None:
        if change > 0 or (self.open_brackets and not self.owed):
            self.open_brackets += change
        if self.open_brackets > MAX_OPEN_BRACKETS:
            raise ExpressionError("This maths has too many brackets open at once.")

    def read(self, token: str) -> None:
        arguments = _arguments(token)
        # Some commands read on past their arguments: \sum takes its limits, \dots looks ahead.
        may_read_on = "dots" in token or (self.owed and token[0] == "\\" and not is_letter(token))
        if arguments is None or may_read_on:
            self.depth += 1 + len(self.owed)
        if arguments:
            self.owed.append(arguments)
        elif token != "*":
            self.complete_argument()

    def complete_argument(self) -> None:
        while self.owed:
            self.owed[-1] -= 1
            if self.owed[-1]:
                return
            self.owed.pop()


@lru_cache(maxsize=4096)
def _arguments(token: str) -> int | None:
    """How many arguments a token waits for, or None if it stays open to the end of its group."""
    if _FLAT.fullmatch(token):
        return 0
    return None if wraps_the_rest(token) else argument_count(token)


@lru_cache(maxsize=4096)
def _bracket_change(previous: str, token: str) -> int:
    if _TAKES_A_DELIMITER.fullmatch(previous):
        return 0
    if _OPENING.match(token):
        return 1
    return -1 if _CLOSING.fullmatch(token) and _arguments(previous) is not None else 0


def check_nesting(latex: str) -> None:
    """Raise ExpressionError if a formula might pass a limit. When in doubt this counts a level."""
    constructs = sum(map(latex.count, "\\{[^_"))
    if constructs <= MAX_DEPTH and len(_OPENING.findall(latex)) <= MAX_OPEN_BRACKETS:
        return
    if constructs > MAX_CONSTRUCTS:
        raise ExpressionError("This maths is too long. Split it into several formulas.")
    group, previous = _Group("", 0), "x"
    outer: list[_Group] = []
    for token in TOKEN.findall(latex):
        if token == group.closer:
            group = outer.pop()
            # After \end or \right it is the name or the delimiter that completes an argument.
            if token == "}":
                group.complete_argument()
        elif token == "[" and group.owed:
            outer.append(group)
            group = group.inner("]")
        else:
            group.count_bracket(_bracket_change(previous, token))
            if token in _GROUPS:
                outer.append(group)
                group = group.inner(_GROUPS[token])
            else:
                group.read(token)
        if group.depth + len(group.owed) > MAX_DEPTH:
            raise ExpressionError("This maths is nested too deeply.")
        previous = token
