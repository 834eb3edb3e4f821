"""Writing one number, with or without a format such as `.2f`."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ..errors import ExpressionError
from ..noise import as_decimal, round_decimal

_FORMAT = re.compile(r"(\+)?(,)?(?:(d)|\.(1?\d)([feg%]))?")
_PLAIN_EXPONENTS = range(-7, 15)


@dataclass(frozen=True)
class Format:
    signed: bool = False
    grouped: bool = False
    digits: int = 0
    style: str = ""


PLAIN = Format()


@lru_cache(maxsize=256)
def read_format(spec: str) -> Format:
    found = _FORMAT.fullmatch(spec)
    if not found or spec.endswith(".0g"):
        raise ExpressionError(
            f"`{spec[:20]}` is not a format. Use `.2f` for two decimal places, `.3g` for three "
            "significant figures, `.1%`, `.2e`, `d`, `,` or `+`."
        )
    style = "f" if found[3] else found[5] or ""
    return Format(bool(found[1]), bool(found[2]), int(found[4] or 0), style)


def number_latex(number: float, spec: Format = PLAIN) -> str:
    if type(number) is int and spec is PLAIN:
        return str(number)
    if not math.isfinite(number):
        return r"\infty" if number > 0 else r"-\infty"
    value, suffix = as_decimal(number), ""
    if spec.style == "%":
        value, suffix = round_decimal(value.scaleb(2), spec.digits), r"\%"
    elif spec.style == "f":
        value = round_decimal(value, spec.digits)
    elif spec.style:
        value = _significant(value, spec.digits + (spec.style == "e"))
    elif type(number) is float:
        value = value.normalize()
    may_be_scientific = spec.style == "g" or (not spec.style and type(number) is float)
    exponent = value.adjusted()
    if value and (spec.style == "e" or (may_be_scientific and exponent not in _PLAIN_EXPONENTS)):
        value, suffix = value.scaleb(-exponent), rf" \times 10^{{{exponent}}}"
    sign = "-" if value < 0 else "+" * spec.signed
    digits = format(value.copy_abs(), ",f" if spec.grouped else "f")
    return sign + digits.replace(",", "{,}") + suffix


def number_prose(number: float, spec: Format = PLAIN) -> str:
    written = number_latex(number, spec)
    if r"\times" in written:
        return f"${written}$"
    return written.replace("-", "−").replace("{,}", ",").replace(r"\%", "%").replace(r"\infty", "∞")


def _significant(value: Decimal, figures: int) -> Decimal:
    if not value:
        return Decimal(0)
    rounded = round_decimal(value, figures - 1 - value.adjusted())
    # 9.99 to two figures is 10, not 10.0.
    return round_decimal(rounded, figures - 1 - rounded.adjusted())
