r"""Where a value in maths needs brackets: (-3)^2 and 2 \cdot (-3), but x = -3 and 2^{-3}."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from .commands import TOKEN, argument_count, is_operator

SLOT = "\ue000"


class Side(Enum):
    """What stands next to a value."""

    OPEN = auto()  # nothing that binds: a relation, a bracket, a comma or the edge
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()  # written, or implied by standing side by side
    DIGIT = auto()  # as TIMES, but 2 beside ½ or 3x would read as one number
    DIVIDE = auto()
    POWER = auto()
    VALUE = auto()  # another placeholder, which may turn out to be an operator
    ARGUMENT = auto()  # the value is the whole argument of a command, or a whole script
    TEXT = auto()  # the value is inside \text


@dataclass(frozen=True)
class Place:
    before: Side = Side.OPEN
    after: Side = Side.OPEN


def _sides(side: Side, tokens: str) -> dict[str, Side]:
    return dict.fromkeys(tokens.split(), side)


_BINARY = {
    **_sides(Side.PLUS, "+"),
    **_sides(Side.MINUS, r"- − \pm \mp"),
    **_sides(Side.TIMES, r"* × · \cdot \times \ast \odot \otimes"),
    **_sides(Side.DIVIDE, r"/ ÷ \div"),
}
_BEFORE = {
    **_BINARY,
    **_sides(Side.TIMES, r") ] \} \rangle \rvert \rVert \rfloor \rceil ! ' \sum \prod \partial"),
    **_sides(Side.OPEN, r"& \\ \quad \qquad \ldots \dots \cdots \hline \over"),
    **_sides(Side.DIGIT, "0 1 2 3 4 5 6 7 8 9"),
    SLOT: Side.VALUE,
}
_AFTER = {**_BINARY, **_sides(Side.POWER, "^ ! ²"), **_sides(Side.TIMES, r"( \left \frac \sqrt")}
_UNSEEN = re.compile(r"\\(?:[,;:! ]|left|right|middle|[bB]igg?[lr]?|\w+style|(?:no)?limits)|~")
_TEXT_COMMAND = re.compile(r"\\(?:text(?!color|style)\w*|mbox)")
_FONT = re.compile(r"\\(?:math(?:bf|rm|it|sf|tt)|boldsymbol|bm)")
_RELATION = re.compile(r"[=<>≤≥≈≠]|\\(?:[lgn]eq?|[lg]t|approx|sim|equiv|ll|gg|in|notin|to)")
_SCRIPT = re.compile(r"[_^]\s*(?:[-+]|\\?\w)")
_INNERMOST_GROUP = re.compile(r"\{[^{}]*\}|[(\[][^()\[\]]*[)\]]")
_ENVIRONMENT = re.compile(r"\\begin\b.*\\end\b", re.DOTALL)
_UNSIGNED_NUMBER = re.compile(r"[\d.]+")


@dataclass
class _Group:
    """The state of the scan inside one pair of braces."""

    side: Side = Side.OPEN
    in_text: bool = False
    command: str = ""
    arguments_due: int = 0
    open_bar: bool = False

    def pass_over(self, token: str) -> None:
        if self.arguments_due:
            self.arguments_due -= 1
            starts_afresh = self.command == r"\begin" or _TEXT_COMMAND.fullmatch(self.command)
            self.side = Side.OPEN if starts_afresh else Side.TIMES
        elif token in ("|", r"\|"):
            after_operand = self.side in (Side.TIMES, Side.DIGIT, Side.VALUE)
            self.side = Side.TIMES if after_operand and self.open_bar else Side.OPEN
            self.open_bar = not after_operand
        else:
            self.side = side_after(token)


def side_after(token: str) -> Side:
    """What a value would find to its left, straight after this token."""
    return _BEFORE.get(token) or (Side.OPEN if is_operator(token) else Side.TIMES)


def find_places(latex: str) -> list[Place]:
    """The surroundings of each SLOT in a formula."""
    tokens = TOKEN.findall(re.sub(r"(\\begin\{array)\}\s*\{|(\\sqrt)\[\w*\]", r"\1\2", latex))
    groups, places = [_Group()], []
    for position, token in enumerate(tokens):
        group = groups[-1]
        is_text = group.in_text or bool(group.arguments_due and _TEXT_COMMAND.match(group.command))
        if token == SLOT:
            before = Side.TEXT if is_text else Side.ARGUMENT if group.arguments_due else group.side
            # Braces that hold it alone, and are no command's argument, do not show.
            is_braced = position > 0 and tokens[position - 1 : position + 2] == ["{", SLOT, "}"]
            skipped = is_braced and not groups[-2].arguments_due
            places.append(Place(before, _side_ahead(tokens, position + 1 + skipped)))
        if token == "{":
            groups.append(_Group(Side.OPEN if group.arguments_due else group.side, is_text))
        elif token == "}" and len(groups) > 1:
            groups.pop()
            groups[-1].pass_over("x")
        elif _UNSEEN.fullmatch(token) or _FONT.fullmatch(token):
            continue
        elif count := 1 if token in (r"\begin", r"\end") else argument_count(token):
            group.command, group.arguments_due = token, count
        else:
            group.pass_over(token)
    return places


def _side_ahead(tokens: list[str], start: int) -> Side:
    for token in tokens[start : start + 8]:
        if token in _AFTER:
            return _AFTER[token]
        if not _UNSEEN.fullmatch(token):
            is_operand = token.lstrip("\\").isalpha() and side_after(token) is Side.TIMES
            is_words = token == r"\end" or _TEXT_COMMAND.match(token)
            return Side.TIMES if is_operand and not is_words else Side.OPEN
    return Side.OPEN


def leads_with_operator(latex: str) -> bool:
    """Whether a value is a sign such as `<`, or starts with one, so that braces would cramp it."""
    first = TOKEN.match(latex)
    return bool(first and (latex in _BINARY or first[0] == "+" or _RELATION.fullmatch(first[0])))


def set_in_place(latex: str, place: Place) -> str:
    """A value's LaTeX, in brackets if its surroundings would otherwise change its meaning."""
    if _UNSIGNED_NUMBER.fullmatch(latex) or not _needs_brackets(latex, place.before, place.after):
        return latex
    return rf"\left({latex}\right)" if r"\frac" in latex else f"({latex})"


@lru_cache(maxsize=1024)
def _needs_brackets(latex: str, before: Side, after: Side) -> bool:
    if before is Side.ARGUMENT:
        return False
    if latex.startswith("-") and (before is not Side.OPEN or after is Side.POWER):
        return True
    if before is Side.DIGIT and (latex[:1].isdigit() or latex.startswith(r"\frac")):
        return True
    if before in (Side.OPEN, Side.PLUS) and after in (Side.OPEN, Side.PLUS, Side.MINUS):
        return False
    outline = _outline(latex)
    tokens = TOKEN.findall(_SCRIPT.sub("", outline))
    inner = {_BINARY.get(token) for token in tokens[1:]}
    if inner & {Side.PLUS, Side.MINUS}:
        return True
    is_product = bool(inner - {None}) or bool(re.match(r"[\d.]+\s*[A-Za-z\\]", outline))
    if after is Side.POWER:
        return is_product or r"\frac" in tokens or "^" in outline
    return is_product and before is Side.DIVIDE


def _outline(latex: str) -> str:
    """The top level of a formula, with each group, bracket or matrix reduced to one mark."""
    outline = _ENVIRONMENT.sub("□", latex).replace(r"\left", "").replace(r"\right", "")
    for _ in range(8):
        outline = _INNERMOST_GROUP.sub("□", outline)
    return outline
