"""Values as safe HTML."""

from functools import lru_cache
from typing import Any

from ..expressions import ExpressionError, Run
from ..expressions.notation.commands import standard
from ..expressions.notation.numbers import PLAIN, Format
from ..expressions.notation.scanner import find_stretches, refuse_control_characters, refuse_prices
from ..expressions.notation.writing import latex, prose
from ..expressions.values import Table
from ..figures import Figure
from .latex import with_dollars
from .markup import TABLE_END, TABLE_START, mark, split_at_marks, to_html
from .maths import mathml

__all__ = ["block_html", "inline_html", "latex"]

_STEPS_PER_CHARACTER = 30
_LONGEST_CACHED = 400


def inline_html(value: Any, run: Run, spec: Format = PLAIN) -> str:
    """A value within a line. A string may hold maths and emphasis, but its HTML stays text."""
    written = prose(value, spec)
    if type(value) in (int, float) and "$" not in written:
        return written
    run.charge(_STEPS_PER_CHARACTER * len(written))
    return (_cached_line if len(written) <= _LONGEST_CACHED else _line)(written)


def _line(markdown: str) -> str:
    marked = ""
    formulas: list[str] = []
    try:
        refuse_control_characters(markdown)
        stretches = find_stretches(with_dollars([markdown]))
        refuse_prices(stretches)
        for stretch in stretches:
            text = "".join(map(str, stretch.parts))
            if stretch.is_maths:
                marked += mark(len(formulas))
                formulas.append(mathml(standard(text)))
            else:
                marked += stretch.fence + text + stretch.fence
        pieces = split_at_marks(to_html(marked, one_line=True), [0] * len(formulas))
    except ExpressionError as error:
        raise ExpressionError(f'In the string "{markdown[:40]}": {error.message}') from None
    return "".join(piece + formula for piece, formula in zip(pieces, [*formulas, ""], strict=True))


_cached_line = lru_cache(maxsize=2048)(_line)


def block_html(value: Table | Figure, run: Run) -> str:
    if isinstance(value, Figure):
        return f"<figure>{value.svg}</figure>"
    html = [TABLE_START]
    if value.header:
        names = (
            f'<th scope="col">{inline_html(name, run)}</th>' if name else "<td></td>"
            for name in value.header
        )
        html += ["<thead><tr>", *names, "</tr></thead>"]
    html.append("<tbody>")
    for row in value.rows:
        first, *rest = (inline_html(cell, run) for cell in row)
        html.append(
            f'<tr><th scope="row">{first}</th>' if value.row_headers else f"<tr><td>{first}</td>"
        )
        html += [*(f"<td>{cell}</td>" for cell in rest), "</tr>"]
    return "".join([*html, "</tbody>", TABLE_END])
