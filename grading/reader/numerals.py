"""One written number: its digit groups, its decimal mark and its exponent."""

import re
from fractions import Fraction

from grading.limits import MAX_EXPONENT, Unreadable, out_of_range
from grading.reader.tree import Node

_WESTERN = r"[1-9][0-9]{0,2}(?:(?P<mark>[,. '])[0-9]{3})(?:(?P=mark)[0-9]{3})*"
_INDIAN = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_PYTHON = r"[0-9]+(?:_[0-9]+)+"
_WHOLE_PART = re.compile(f"[0-9]*|{_WESTERN}|{_INDIAN}|{_PYTHON}")
_DECIMAL_PART = re.compile(rf"[0-9]*|[0-9]{{3}}(?: [0-9]{{3}})+|{_PYTHON}")
_EITHER_COMMA = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_NOT_DIGITS = re.compile("[^0-9]")

_LARGEST = 10**MAX_EXPONENT
SAFE_BITS = _LARGEST.bit_length() - 1  # a fraction written in fewer bits is in range


def read_numeral(written: str, exponent: str, *, whole: bool) -> Node:
    """The number node for digits such as `1,00,000.5`. `whole` settles what `1,234` means."""
    before, _, after = written.partition(".")
    if not (before + after).isdigit():
        before, after = _split_groups(written, whole=whole)
    power = int(exponent) if exponent else 0
    if abs(power) > 3 * MAX_EXPONENT:
        raise out_of_range()
    text = (before.lstrip("0") or "0") + (f".{after}" if after else "")
    value = scaled(int(before + after), power - len(after))
    return Node("number", (), f"{text}e{power}" if exponent else text, in_range(value))


def scaled(digits: int, power: int) -> Fraction:
    """digits × 10^power."""
    return Fraction(digits * 10**power) if power >= 0 else Fraction(digits, 10**-power)


def last_place(number: Node) -> Fraction:
    """One unit in the last digit that was written: 0.01 for `0.70`."""
    digits, _, power = number.text.partition("e")
    return scaled(1, int(power or 0) - len(digits.partition(".")[2]))


def in_range(value: Fraction) -> Fraction:
    top, bottom = value.as_integer_ratio()
    if top and (abs(top) > bottom * _LARGEST or abs(top) * _LARGEST < bottom):
        raise out_of_range()
    return value


def _split_groups(written: str, *, whole: bool) -> tuple[str, str]:
    """The digits before and after the decimal mark."""
    if _EITHER_COMMA.fullmatch(written):
        if whole:
            return written.replace(",", ""), ""
        raise Unreadable(
            f"The comma in {written} could mark thousands or decimals. "
            f"Type {written.replace(',', '')} or {written.replace(',', '.')}."
        )
    at = max(written.rfind("."), written.rfind(","))
    if at >= 0 and written.count(written[at]) == 1:
        before, after = written[:at], written[at + 1 :]
    else:
        before, after = written, ""
    if _WHOLE_PART.fullmatch(before) and _DECIMAL_PART.fullmatch(after):
        return _NOT_DIGITS.sub("", before), _NOT_DIGITS.sub("", after)
    if " " in written:
        raise Unreadable(f"{written} looks like two numbers. Give one, with no space inside it.")
    raise Unreadable(
        f"The commas or dots in {written} do not make one number. Type it like 12345.6."
    )
