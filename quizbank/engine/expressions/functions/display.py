"""Helpers for showing values. All but `table` give a string, with any maths between dollars."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np

from ..errors import ExpressionError
from ..meter import Run, check_characters
from ..noise import as_decimal, as_fraction, denoise, round_decimal
from ..notation.brackets import Place, Side, set_in_place
from ..notation.numbers import Format, read_format
from ..notation.writing import latex, prose
from ..operators import divide
from ..values import NUMBERS, Table, items, number, truth, weigh, whole
from .registry import Group

group = Group("Showing values")
_STEPS_PER_ITEM = 10


def _charge(run: Run, values: Any) -> None:
    run.charge(_STEPS_PER_ITEM * (1 + weigh(values)))


def _joined(separator: str, pieces: Iterable[str]) -> str:
    listed = list(pieces)
    check_characters(len(separator) * len(listed))
    return separator.join(listed)


@group
def table(
    run: Run, rows: Any, header: Any = None, *, labels: Any = None, format: Any = ""
) -> Table:
    """A table with one row for each item of `rows`. Cells may hold `$maths$` and emphasis.

    `header` names the columns and `labels` the rows; the header may leave out the corner above
    the labels. `format` is a format such as ".2f" for all the numbers, or a list with one for
    each column.

    >>> table([[3, 0.5], [-1, 2]], header=["$x$", "$y$"], labels=["A", "B"], format=["", ".1f"])
    |  | $x$ | $y$ |
    | --- | --- | --- |
    | A | 3 | 0.5 |
    | B | -1 | 2.0 |
    """
    _charge(run, [rows, header, labels])
    if not items(rows) or not all(isinstance(row, list | np.ndarray) for row in items(rows)):
        raise ExpressionError("`rows` must be a list of rows. For a single row, write `[row]`.")
    body = [items(row) for row in items(rows)]
    width = len(body[0])
    formats = [read_format(format)] * width if type(format) is str else [*map(read_format, format)]
    if not width or any(len(row) != width for row in [*body, formats]):
        raise ExpressionError("Every row, and a list of formats, must have the same length.")
    cells = [tuple(map(prose, row, formats)) for row in body]
    names = () if header is None else tuple(map(prose, items(header)))
    if labels is not None:
        if len(items(labels)) != len(cells):
            raise ExpressionError(f"There are {len(cells)} rows, but {len(labels)} labels.")
        cells = [(prose(label), *row) for label, row in zip(items(labels), cells, strict=True)]
        names = ("", *names) if len(names) == width else names
    if names and len(names) != len(cells[0]):
        raise ExpressionError(f"There are {len(cells[0])} columns, but {len(names)} headings.")
    return Table(names, tuple(cells), row_headers=labels is not None)


@group
def fraction(top: float, bottom: float = 1, *, reduce: bool = True) -> str:
    r"""A fraction in lowest terms, or a whole number if it is one. For showing, not for sums.

    `fraction(x)` finds the fraction that `x` equals, and is refused if there is no simple one.
    `reduce=false` keeps the two numbers as they are.

    >>> [fraction(6, -8), fraction(1 / 3 + 1 / 6), fraction(4, 2), fraction(4, 2, reduce=False)]
    ['$-\\frac{3}{4}$', '$\\frac{1}{2}$', '$2$', '$\\frac{4}{2}$']
    """
    value = divide(number(top), number(bottom))
    if truth(reduce):
        exact = Fraction(top, bottom) if type(top) is type(bottom) is int else as_fraction(value)
        if exact is None:
            raise ExpressionError(f"{denoise(value)} is not a simple fraction. Use `short`.")
        top, bottom = exact.numerator, exact.denominator
        if bottom == 1:
            return f"${top}$"
    return rf"${'-' * (value < 0)}\frac{{{latex(abs(top))}}}{{{latex(abs(bottom))}}}$"


@group
def linear(
    run: Run, coefficients: Any, names: Any = "x", constant: Any = 0, format: str = ""
) -> str:
    r"""A linear form as it is written by hand: no `1x`, no `+ -2`, and no zero terms.

    `names` is a list of LaTeX names, or one letter to be numbered. An empty name makes its
    coefficient a constant, so that one can come first. Coefficients may be `fraction`s.

    >>> linear([1, -2, 0], ["x", "y", "z"], 5)
    '$x - 2y + 5$'
    >>> linear([-1, 0.5], "w")
    '$-w_{1} + 0.5w_{2}$'
    """
    _charge(run, coefficients)
    weights, spec = items(coefficients), read_format(format)
    if type(names) is str:
        check_characters(len(names) * len(weights))
        names = [f"{names}_{{{position + 1}}}" for position in range(len(weights))]
    if len(items(names)) != len(weights):
        raise ExpressionError(f"There are {len(weights)} coefficients, but {len(names)} names.")
    written = ""
    for weight, name in [*zip(weights, items(names), strict=True), (constant, "")]:
        signed, symbol = latex(weight, spec), latex(name)
        size = signed.removeprefix("-")
        if not size.strip("0."):
            continue
        if symbol and size == "1":
            size = ""
        elif symbol[:1].isdigit():
            size += r" \cdot "
        negative = signed.startswith("-")
        written += (" - " if negative else " + ") if written else "-" * negative
        written += size + symbol
    return f"${written or 0}$"


@group
def point(run: Run, values: Any, format: str = "") -> str:
    """A point or a row of numbers in round brackets.

    >>> point([1, -2])
    '$(1, -2)$'
    """
    _charge(run, values)
    spec = read_format(format)
    inside = ", ".join(latex(value, spec) for value in items(values))
    return rf"$\left({inside}\right)$" if r"\frac" in inside else f"$({inside})$"


@group
def row(run: Run, values: Any, format: str = "") -> str:
    r"""A vector as a row in square brackets. A vector in maths is otherwise shown as a column.

    >>> row([1, -2])
    '$\\begin{bmatrix}1 & -2\\end{bmatrix}$'
    """
    _charge(run, values)
    return f"${latex([items(values)], read_format(format))}$"


def _chain(values: list[Any], operator: str, side: Side, spec: Format, power: Any = None) -> str:
    exponent = "" if power is None else f"^{{{latex(power)}}}"
    check_characters(len(exponent) * len(values))
    after = Side.POWER if exponent else side if len(values) > 1 else Side.OPEN
    return _joined(
        f" {operator} ",
        (
            set_in_place(latex(value, spec), Place(side if position else Side.OPEN, after))
            + exponent
            for position, value in enumerate(values)
        ),
    )


@group
def terms(run: Run, values: Any, format: str = "", *, power: Any = None) -> str:
    r"""A sum written out, however many terms it has. A term that is a list is a product.

    `terms(zip(w, x))` writes out a dot product, and `power=2` a sum of squares.

    >>> terms([3, -2, 5])
    '$3 + (-2) + 5$'
    >>> terms(zip([2, -1], [3, 4]))
    '$2 \\cdot 3 + (-1) \\cdot 4$'
    >>> terms([-3, 4], power=2)
    '$(-3)^{2} + 4^{2}$'
    """
    _charge(run, values)
    spec = read_format(format)
    written = []
    for position, term in enumerate(items(values)):
        if isinstance(term, list | np.ndarray):
            parts = items(term)
            if position and parts and power is None:
                parts = [set_in_place(latex(parts[0], spec), Place(Side.PLUS)), *parts[1:]]
            term = _chain(parts, r"\cdot", Side.TIMES, spec)
        written.append(term)
    return f"${_chain(written, '+', Side.PLUS, spec, power) or 0}$"


@group
def factors(run: Run, values: Any, format: str = "") -> str:
    r"""A product written out, however many factors it has.

    >>> factors([0.5, -2, fraction(1, 3)])
    '$0.5 \\cdot (-2) \\cdot \\frac{1}{3}$'
    """
    _charge(run, values)
    written = _chain(items(values), r"\cdot", Side.TIMES, read_format(format))
    return f"${written or 1}$"


def _fits(x: float, places: int) -> bool:
    exact = as_decimal(number(x))
    return round_decimal(exact, places) == exact


@group
def short(run: Run, x: Any, places: int = 4) -> Any:
    """A number exactly if it has at most `places` decimals, and rounded to `places` otherwise.

    >>> [short(0.25), short(2 / 3), short(0.10004, 3)]
    ['0.25', '0.6667', '0.100']
    """
    if type(x) not in NUMBERS and type(x) is not str:
        return [short(run, item, places) for item in items(x)]
    run.charge(_STEPS_PER_ITEM)
    spec = read_format(f".{whole(places, '`places`')}f")
    written = prose(x, spec)
    return written.rstrip("0").rstrip(".") if "." in written and _fits(x, places) else written


@group
def equals(run: Run, x: float, places: int = 4) -> str:
    r"""`short(x)` after the sign that is true of it: "= 0.25", or "≈ 0.6667".

    >>> [equals(0.25), equals(2 / 3, 2)]
    ['$= 0.25$', '$\\approx 0.67$']
    """
    written = latex(short(run, number(x), places))
    return f"$= {written}$" if _fits(x, whole(places, "`places`")) else rf"$\approx {written}$"


@group
def format_(run: Run, value: Any, format: str) -> str:
    """A value as a string, in a format that a placeholder accepts.

    >>> [format(2.675, ".2f"), format(0.125, ".0%")]
    ['2.68', '13%']
    """
    _charge(run, value)
    return prose(value, read_format(format))


@group
def str_(run: Run, value: Any) -> str:
    """A value as a string, as a placeholder would show it.

    >>> "x" + str(0.1 + 0.2)
    'x0.3'
    """
    return format_(run, value, "")


@group
def join(run: Run, values: Any, separator: str = ", ", *, last: str | None = None) -> str:
    """The items in one string, with `separator` between them and `last` before the final one.

    >>> join(["A", "B", "C"], last=" and ")
    'A, B and C'
    """
    if type(values) is str or type(separator) is not str:
        raise ExpressionError('The list comes first, then the separator: `join(names, ", ")`.')
    _charge(run, values)
    pieces = [prose(value) for value in items(values)]
    if last is not None and len(pieces) > 1:
        pieces[-2:] = [pieces[-2] + last + pieces[-1]]
    return _joined(separator, pieces)


@group
def plural(run: Run, n: float, one: str, many: str | None = None) -> str:
    """A count with its noun, which takes an "s", or becomes `many`, unless the count is 1.

    >>> [plural(1, "leaf", "leaves"), plural(3, "point")]
    ['1 leaf', '3 points']
    """
    return f"{str_(run, number(n))} {one if n == 1 else many or one + 's'}"


@group
def ordinal(n: int) -> str:
    """A position in figures, such as "2nd".

    >>> [ordinal(n) for n in [1, 2, 12, 23]]
    ['1st', '2nd', '12th', '23rd']
    """
    n = whole(n, "`n`")
    endings = {} if 11 <= n % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{n}{endings.get(n % 10, 'th')}"
