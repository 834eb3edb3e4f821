"""A template's text: parsed once into fixed HTML and the slots between."""

import re
import sys
from collections.abc import Collection

from ..expressions import Expression, ExpressionError, Run
from ..expressions.folding import shared
from ..expressions.meter import Code, Scope
from ..expressions.notation.filling import Filling, Maths, Slot, fill
from ..expressions.notation.scanner import Placeholder, find_placeholders, refuse_control_characters
from ..expressions.notation.writing import markdown, table_cell
from .holes import Hole, hole_for
from .latex import with_dollars
from .markup import mark, split_at_marks, to_html
from .slips import slips_in

MAX_LENGTH = 20_000
MAX_SLOTS = 1_000

_TAG = re.compile(r"<(/?)(\w+)[^>]*(?<!/)>")
_EMPTY_PARAGRAPH = re.compile(r"<p>\s*</p>")
_PARAGRAPH_BREAK = re.compile(r"</p>\s*<p>")
_PUNCTUATION = re.compile(r"[.,;:?!)]+")


class Text:
    """Markdown with `$maths$` and `{{ placeholders }}`. `names` are those that it may read.

    `slips` are the faults that do not stop it being shown. It is compiled once to find them, and
    again when first shown: a server holds the whole bank, and most hints and steps are never read.
    """

    __slots__ = ("_layout", "_source", "_with_dollars", "names", "slips")

    def __init__(self, source: str, names: Collection[str]) -> None:
        if len(source) > MAX_LENGTH:
            raise ExpressionError(f"A text can have at most {MAX_LENGTH:,} characters.")
        refuse_control_characters(source)
        self._source, self._with_dollars = source, True
        self._layout: _Layout | None = None
        self.slips: tuple[ExpressionError, ...] = ()
        try:
            self._check(names)
        except ExpressionError as error:
            self._fall_back(names, error)

    def _fall_back(self, names: Collection[str], error: ExpressionError) -> None:
        """A published text whose LaTeX brackets hold no sound maths must go on being shown."""
        self._with_dollars = False
        try:
            self._check(names)
        except ExpressionError:
            raise error from None
        self.slips = (error,)

    def _check(self, names: Collection[str]) -> None:
        filling = self._filling(names)
        _Layout(filling.pieces)
        self.slips = tuple(slips_in(filling.stretches, names))

    def _filling(self, names: Collection[str]) -> Filling:
        read: set[str] = set()

        def compile_(placeholder: Placeholder) -> Code:
            expression = Expression(placeholder.source, names)
            read.update(expression.names)
            return expression.evaluate

        parts = find_placeholders(self._source)
        filling = Filling(with_dollars(parts) if self._with_dollars else parts, compile_)
        self.names: frozenset[str] = shared(frozenset(read))
        return filling

    def _laid_out(self) -> "_Layout":
        self._layout = _Layout(self._filling(self.names).pieces)
        return self._layout

    def html(self, scope: Scope, run: Run, *, inline: bool = False) -> str:
        """Safe HTML that is well-formed XML too. `inline` leaves the paragraph tags out."""
        layout = self._layout or self._laid_out()
        fixed = layout.fixed_inline if inline else layout.fixed
        if not layout.holes:
            return fixed[0]
        pieces = [fixed[0]]
        for position, hole in enumerate(layout.holes, 1):
            pieces += (hole.html(scope, run, inline), fixed[position])
        return _EMPTY_PARAGRAPH.sub("", "".join(pieces))

    def markdown(self, scope: Scope, run: Run) -> str:
        """The source with the values in."""
        layout = self._layout or self._laid_out()
        in_cells = {id(hole.piece) for hole in layout.holes if "table" in hole.parents}
        filled = ""
        for piece in layout.pieces:
            written = fill(piece, markdown, scope, run)
            filled += table_cell(written) if id(piece) in in_cells else written
        return filled


class _Layout:
    __slots__ = ("fixed", "fixed_inline", "holes", "pieces")

    def __init__(self, pieces: list[str | Slot | Maths]) -> None:
        fixed, holes = _lay_out(pieces)
        self.pieces, self.holes = tuple(pieces), tuple(holes)
        self.fixed = tuple(map(sys.intern, fixed))
        self.fixed_inline = tuple(sys.intern(_without_paragraphs(html)) for html in fixed)


def _lay_out(pieces: list[str | Slot | Maths]) -> tuple[list[str], list[Hole]]:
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
        holes.append(hole_for(piece, shared(tuple(parents))))
    for index, piece in enumerate(changing):
        # A browser would break the line between a formula and its full stop.
        inline_maths = isinstance(piece, Maths) and piece.fence == "$"
        if inline_maths and (stop := _PUNCTUATION.match(fixed[index + 1])):
            fixed[index] += '<span class="unbroken">'
            fixed[index + 1] = f"{stop[0]}</span>{fixed[index + 1][stop.end() :]}"
    return fixed, holes


def _without_paragraphs(html: str) -> str:
    return _PARAGRAPH_BREAK.sub("<br />", html).replace("<p>", "").replace("</p>", "")
