"""Filling a text's placeholders with values, giving Markdown with LaTeX in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..errors import ExpressionError
from ..meter import Code, Run, Scope, check_characters
from ..values import weigh
from .brackets import SLOT, Place, Side, find_places, leads_with_operator, set_in_place, side_after
from .commands import standard
from .numbers import Format
from .scanner import Placeholder, Stretch, find_stretches, refuse_prices
from .writing import latex, latex_text, prose

Compile = Callable[[Placeholder], Code]
Writer = Callable[[Any, Format], str]
_STEPS_PER_ITEM = 10


@dataclass(frozen=True, slots=True)
class Slot:
    """A compiled placeholder."""

    code: Code
    format: Format
    line: int

    @classmethod
    def of(cls, placeholder: Placeholder, compile_: Compile) -> "Slot":
        try:
            return cls(compile_(placeholder), placeholder.format, placeholder.line)
        except ExpressionError as error:
            raise error.below(placeholder.line) from None

    def write(self, writer: Writer, scope: Scope, run: Run) -> str:
        try:
            value = self.code(scope, run)
            run.charge(_STEPS_PER_ITEM * (1 + weigh(value)))
            return writer(value, self.format)
        except ExpressionError as error:
            raise error.below(self.line) from None


class Maths:
    """One formula, whose placeholders know what stands either side of them."""

    __slots__ = ("_start", "_steps", "fence", "line", "skeleton", "slots")

    def __init__(self, stretch: Stretch, compile_: Compile) -> None:
        self.fence = stretch.fence
        self.line = stretch.line
        self.skeleton = standard("".join(p if isinstance(p, str) else SLOT for p in stretch.parts))
        self.slots = tuple(
            Slot.of(p, compile_) for p in stretch.parts if isinstance(p, Placeholder)
        )
        places = find_places(self.skeleton) if self.slots else []
        if len(places) != len(self.slots):
            raise ExpressionError("A backslash cannot come just before a placeholder.", self.line)
        self._start, *between = self.skeleton.split(SLOT)
        self._steps = tuple(zip(self.slots, places, between, strict=True))

    def latex(self, scope: Scope, run: Run) -> str:
        pieces, value = [self._start], ""
        for slot, place, following in self._steps:
            if place.before is Side.VALUE:
                is_sign = leads_with_operator(value) and " " not in value
                if is_sign or value[-1:].isdigit():
                    place = Place(side_after(value if is_sign else value[-1]), place.after)
            value = slot.write(latex_text if place.before is Side.TEXT else latex, scope, run)
            pieces += (_wrap(value, place, slot.format), following)
        return "".join(pieces)

    def markdown(self, scope: Scope, run: Run) -> str:
        return self.fence + self.latex(scope, run) + self.fence


def _wrap(value: str, place: Place, spec: Format) -> str:
    if value.replace(".", "").isdigit() or place.before in (Side.ARGUMENT, Side.TEXT):
        return f"{{{value}}}"
    if (spec.signed and place.after is not Side.POWER) or leads_with_operator(value):
        return f" {value} "
    return f"{{{set_in_place(value, place)}}}"


class Filling:
    """A text as a row of fixed strings, placeholders in prose, and formulas."""

    def __init__(self, parts: list[str | Placeholder], compile_: Compile) -> None:
        self.pieces: list[str | Slot | Maths] = []
        self.stretches = find_stretches(parts)
        refuse_prices(self.stretches)
        for stretch in self.stretches:
            if stretch.is_maths:
                self.pieces.append(Maths(stretch, compile_))
            else:
                inside = [p if isinstance(p, str) else Slot.of(p, compile_) for p in stretch.parts]
                self.pieces += filter(None, [stretch.fence, *inside, stretch.fence])

    def string(self, scope: Scope, run: Run) -> str:
        """The value of a string in an expression."""
        written = "".join(fill(piece, prose, scope, run) for piece in self.pieces)
        check_characters(len(written))
        run.charge(weigh(written))
        return written


def fill(piece: str | Slot | Maths, writer: Writer, scope: Scope, run: Run) -> str:
    if isinstance(piece, str):
        return piece
    return (
        piece.write(writer, scope, run) if isinstance(piece, Slot) else piece.markdown(scope, run)
    )
