"""The places in a text's HTML that each draw fills: a placeholder, or a formula."""

import sys
from dataclasses import dataclass
from html import escape
from typing import Any

from ..expressions import ExpressionError, Run
from ..expressions.meter import Scope
from ..expressions.notation.brackets import SLOT
from ..expressions.notation.filling import Maths, Slot
from ..expressions.notation.numbers import Format
from ..expressions.notation.writing import prose
from ..expressions.values import Table, describe
from ..figures import Figure
from .maths import mathml
from .values import block_html, inline_html

_HOLDS_BLOCKS = frozenset({"", "p", "li", "td", "th", "blockquote"})


@dataclass(frozen=True, slots=True)
class _Hole:
    parents: tuple[str, ...]  # the elements that are open around it

    @property
    def parent(self) -> str:
        return self.parents[-1] if self.parents else ""

    def as_block(self, html: str, inline: bool) -> str:
        """A paragraph cannot hold a block, so it is closed first and reopened after."""
        return f"</p>{html}<p>" if self.parent == "p" and not inline else html


@dataclass(frozen=True, slots=True)
class _ValueHole(_Hole):
    piece: Slot

    def html(self, scope: Scope, run: Run, inline: bool) -> str:
        def write(value: Any, spec: Format) -> str:
            if not isinstance(value, Table | Figure):
                if "code" in self.parents:
                    return escape(prose(value, spec).replace("−", "-"))
                return inline_html(value, run, spec)
            if self.parent not in _HOLDS_BLOCKS:
                raise ExpressionError(f"Give {describe(value)} a paragraph of its own.")
            return self.as_block(block_html(value, run), inline)

        return self.piece.write(write, scope, run)


@dataclass(frozen=True, slots=True)
class _MathsHole(_Hole):
    piece: Maths
    fixed: str  # its MathML, if it has no placeholder

    def html(self, scope: Scope, run: Run, inline: bool) -> str:
        markup = self.fixed
        if self.piece.slots:
            latex = self.piece.latex(scope, run)
            run.charge(len(latex))
            markup = _converted(self.piece, latex)
        if self.piece.fence != "$$":
            return markup
        if inline or self.parent not in _HOLDS_BLOCKS:
            return f'<span class="equation">{markup}</span>'
        return self.as_block(f'<div class="equation">{markup}</div>', inline)


Hole = _ValueHole | _MathsHole


def hole_for(piece: Slot | Maths, parents: tuple[str, ...]) -> Hole:
    if isinstance(piece, Slot):
        return _ValueHole(parents, piece)
    # With 1 for each value, so that broken maths is found at load.
    trial = _converted(piece, piece.skeleton.replace(SLOT, "{1}"))
    return _MathsHole(parents, piece, "" if piece.slots else sys.intern(trial))


def _converted(maths: Maths, latex: str) -> str:
    try:
        return mathml(latex, block=maths.fence == "$$")
    except ExpressionError as error:
        raise error.below(maths.line) from None
