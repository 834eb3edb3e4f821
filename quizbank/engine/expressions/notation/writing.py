"""Writing any value as LaTeX, or as Markdown for prose."""

import re
from typing import Any

import numpy as np

from ...figures import Figure
from ..errors import ExpressionError
from ..values import NUMBERS, Table, admit, describe, items
from .commands import standard
from .numbers import PLAIN, Format, number_latex, number_prose

_DOLLAR = re.compile(r"(\\.)|\$")
_TEXT_SPECIAL = re.compile(r"(?<!\\)[&#_%]")
_MATHS_OR_BAR = re.compile(r"\\.|\$(?:\\.|[^$\\])*\$|\|")


def latex(value: Any, spec: Format = PLAIN) -> str:
    """A value for use inside maths. A vector is a column, and a string is LaTeX already."""
    kind = type(value)
    if kind is int or kind is float:
        return number_latex(value, spec)
    if kind is bool:
        return rf"\text{{{prose(value)}}}"
    if kind is str:
        return standard(_DOLLAR.sub(r"\1", value) if "$" in value else value).replace("−", "-")
    if kind is list or kind is np.ndarray:
        rows = [items(row) if _is_nested(row) else [row] for row in items(value)]
        body = r" \\ ".join(" & ".join(latex(cell, spec) for cell in row) for row in rows)
        return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"
    if value is None or isinstance(value, Table | Figure):
        raise ExpressionError(f"Maths cannot show {describe(value)}.")
    return latex(admit(value), spec)


def latex_text(value: Any, spec: Format = PLAIN) -> str:
    r"""A value for use inside `\text{...}`."""
    written = prose(value, spec)
    if "$" in written.replace(r"\$", ""):
        raise ExpressionError(r"This value is maths, so put it outside `\text{...}`.")
    return _TEXT_SPECIAL.sub(r"\\\g<0>", written)


def prose(value: Any, spec: Format = PLAIN) -> str:
    """A value as one line of Markdown. A vector is a list with commas, and a matrix is maths."""
    kind = type(value)
    if kind is bool:
        return "true" if value else "false"
    if kind in NUMBERS:
        return number_prose(value, spec)
    if kind is str:
        return value
    if kind is list or kind is np.ndarray:
        if any(map(_is_nested, items(value))):
            return f"${latex(value, spec)}$"
        return ", ".join(prose(item, spec) for item in items(value))
    if value is None:
        raise ExpressionError("There is no value to show.")
    raise ExpressionError(f"Give {describe(value)} a placeholder of its own, outside any string.")


def markdown(value: Any, spec: Format = PLAIN) -> str:
    """Like `prose`, with tables and figures too, and with minus signs that a program can read."""
    if isinstance(value, Figure):
        return f"*Figure: {value.description}*"
    if isinstance(value, Table):
        width = len(value.rows[0])
        rows = [value.header or [""] * width, ["---"] * width, *value.rows]
        written = "\n".join(f"| {' | '.join(map(table_cell, row))} |" for row in rows)
    else:
        written = prose(value, spec)
    return written.replace("−", "-")


def table_cell(text: str) -> str:
    """Markdown with no bar left that would end a table cell."""

    def hide(found: re.Match[str]) -> str:
        if found[0].startswith("$"):
            return found[0].replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        return r"\|" if found[0] == "|" else found[0]

    return _MATHS_OR_BAR.sub(hide, text) if "|" in text else text


def _is_nested(value: Any) -> bool:
    return type(value) is list or type(value) is np.ndarray
