"""A template's text: parsed once into fixed HTML and the slots between."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from html import escape
from typing import Any

from ..expressions import Expression, ExpressionError, Run
from ..expressions.meter import Code, Scope
from ..expressions.notation.brackets import SLOT
from ..expressions.notation.filling import Filling, Maths, Slot, fill
from ..expressions.notation.numbers import Format
from ..expressions.notation.scanner import Placeholder, find_placeholders, refuse_control_characters
from ..expressions.notation.writing import markdown, prose, table_cell
from ..expressions.values import Table, describe
from ..figures import Figure
from .latex import with_dollars
from .markup import mark, split_at_marks, to_html
from .maths import mathml
from .slips import slips_in
from .values import block_html, inline_html

MAX_LENGTH = 20_000
MAX_SLOTS = 1_000

Render = Callable[[Scope, Run, bool], str]
_TAG = re.compile(r"<(/?)(\w+)[^>]*(?<!/)>")
_EMPTY_PARAGRAPH = re.compile(r"<p>\s*</p>")
_PARAGRAPH_BREAK = re.compile(r"</p>\s*<p>")
_PUNCTUATION = re.compile(r"[.,;:?!)]+")
_HOLDS_BLOCKS = frozenset({"", "p", "li", "td", "th", "blockquote"})


@dataclass(frozen=True)
class _Hole:
    """A placeholder or a formula, with the elements that are open around it."""

    piece: Slot | Maths
    parents: tuple[str, ...]

    @property
    def parent(self) -> str:
        return self.parents[-1] if self.parents else ""

    def as_block(self, html: str, inline: bool) -> str:
        """A paragraph cannot hold a block, so it is closed first and reopened after."""
        return f"</p>{html}<p>" if self.parent == "p" and not inline else html


class Text:
    """Markdown with `$maths$` and `{{ placeholders }}`. `names` are those that it may read.

    `slips` are the faults that do not stop it being shown.
    """

    def __init__(self, source: str, names: Collection[str]) -> None:
        if len(source) > MAX_LENGTH:
            raise ExpressionError(f"A text can have at most {MAX_LENGTH:,} characters.")
        refuse_control_characters(source)
        self.slips: list[ExpressionError] = []
        parts = find_placeholders(source)
        rewritten = with_dollars(parts)
        try:
            self._compile(rewritten, names)
        except ExpressionError as error:
            if rewritten == parts:
                raise
            self._fall_back(parts, names, error)

    def _fall_back(
        self, parts: list[str | Placeholder], names: Collection[str], error: ExpressionError
    ) -> None:
        """A published text whose LaTeX brackets hold no sound maths must go on being shown."""
        try:
            self._compile(parts, names)
        except ExpressionError:
            raise error from None
        self.slips = [error]

    def _compile(self, parts: list[str | Placeholder], names: Collection[str]) -> None:
        self.names: frozenset[str] = frozenset()

        def compile_(placeholder: Placeholder) -> Code:
            expression = Expression(placeholder.source, names)
            self.names |= expression.names
            return expression.evaluate

        filling = Filling(parts, compile_)
        self._pieces = filling.pieces
        fixed, holes = _lay_out(self._pieces)
        self.slips = list(slips_in(filling.stretches, names))
        self._in_cells = {id(hole.piece) for hole in holes if "table" in hole.parents}
        self._renders = [_renderer(hole) for hole in holes]
        self._fixed = fixed
        self._fixed_inline = [_without_paragraphs(html) for html in fixed]

    def html(self, scope: Scope, run: Run, *, inline: bool = False) -> str:
        """Safe HTML that is well-formed XML too. `inline` leaves the paragraph tags out."""
        fixed = self._fixed_inline if inline else self._fixed
        if not self._renders:
            return fixed[0]
        pieces = [fixed[0]]
        for position, render in enumerate(self._renders, 1):
            pieces += (render(scope, run, inline), fixed[position])
        return _EMPTY_PARAGRAPH.sub("", "".join(pieces))

    def markdown(self, scope: Scope, run: Run) -> str:
        """The source with the values in."""
        filled = ""
        for piece in self._pieces:
            written = fill(piece, markdown, scope, run)
            filled += table_cell(written) if id(piece) in self._in_cells else written
        return filled


def _lay_out(pieces: list[str | Slot | Maths]) -> tuple[list[str], list[_Hole]]:
    """Run Markdown over the text, and cut the HTML at each placeholder and formula."""
    changing: list[Slot | Maths] = []
    marked = ""
    for piece in pieces:
        if isinstance(piece, str):
            marked += piece
        else:
            marked += mark(len(changing))
            changing.append(piece)
    if len(changing) > MAX_SLOTS:
        raise ExpressionError(f"A text can have at most {MAX_SLOTS:,} placeholders and formulas.")
    fixed = split_at_marks(to_html(marked), [piece.line for piece in changing])
    holes = []
    parents: list[str] = []
    for before, piece in zip(fixed, changing, strict=False):
        for closing, tag in _TAG.findall(before):
            if closing:
                parents.pop()
            else:
                parents.append(tag)
        holes.append(_Hole(piece, tuple(parents)))
    for index, piece in enumerate(changing):
        # A browser would break the line between a formula and its full stop.
        inline_maths = isinstance(piece, Maths) and piece.fence == "$"
        if inline_maths and (stop := _PUNCTUATION.match(fixed[index + 1])):
            fixed[index] += '<span class="unbroken">'
            fixed[index + 1] = f"{stop[0]}</span>{fixed[index + 1][stop.end() :]}"
    return fixed, holes


def _without_paragraphs(html: str) -> str:
    return _PARAGRAPH_BREAK.sub("<br />", html).replace("<p>", "").replace("</p>", "")


def _renderer(hole: _Hole) -> Render:
    if isinstance(hole.piece, Maths):
        return _maths_renderer(hole.piece, hole)
    slot = hole.piece

    def render(scope: Scope, run: Run, inline: bool) -> str:
        def write(value: Any, spec: Format) -> str:
            if not isinstance(value, Table | Figure):
                if "code" in hole.parents:
                    return escape(prose(value, spec).replace("−", "-"))
                return inline_html(value, run, spec)
            if hole.parent not in _HOLDS_BLOCKS:
                raise ExpressionError(f"Give {describe(value)} a paragraph of its own.")
            return hole.as_block(block_html(value, run), inline)

        return slot.write(write, scope, run)

    return render


def _maths_renderer(maths: Maths, hole: _Hole) -> Render:
    display = maths.fence == "$$"

    def convert(latex: str) -> str:
        try:
            return mathml(latex, block=display)
        except ExpressionError as error:
            raise error.below(maths.line) from None

    # With 1 for each value, so that broken maths is found at load.
    trial = convert(maths.skeleton.replace(SLOT, "{1}"))

    def render(scope: Scope, run: Run, inline: bool) -> str:
        markup = trial
        if maths.slots:
            latex = maths.latex(scope, run)
            run.charge(len(latex))
            markup = convert(latex)
        if not display:
            return markup
        if inline or hole.parent not in _HOLDS_BLOCKS:
            return f'<span class="equation">{markup}</span>'
        return hole.as_block(f'<div class="equation">{markup}</div>', inline)

    return render
