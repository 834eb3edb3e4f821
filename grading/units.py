"""A part's own unit, in its usual spellings. No unit is ever converted into another."""

import re
from functools import lru_cache

from grading.limits import StrayText, UnknownName
from grading.reader.normalise import plain_characters

# Each row is one unit. A spelling that ends in "(s)" also has a plural. Case matters only where it
# could change the meaning: 5 M is not 5 metres, and 5 Mg is not 5 mg.
_TABLE = (
    "ms, msec(s), millisecond(s)",
    "s, sec(s), second(s)",
    "min(s), minute(s)",
    "h, hr(s), hour(s)",
    "day(s)",
    "per day, /day",
    "week(s), wk(s)",
    "month(s)",
    "year(s), yr(s)",
    "mm, millimetre(s), millimeter(s)",
    "cm(s), centimetre(s), centimeter(s)",
    "m, metre(s), meter(s)",
    "km(s), kilometre(s), kilometer(s)",
    "m^{2}, sq m, sq. m, square metre(s), square meter(s)",
    "square unit(s), sq unit(s), sq. unit(s), unit(s)^{2}",
    "km/h, km/hr, kmph, km per hour",
    "mg, milligram(s)",
    "g, gm(s), gram(s)",
    "kg(s), kilogram(s), kilo(s)",
    "L, l, litre(s), liter(s)",
    r"°, º, ^\circ, ^{\circ}, deg(s), degree(s)",
    "°C, ºC, ° C, ℃, C, celsius, deg C, degree(s) C, degree(s) celsius, °, degree(s)",
    "rad(s), radian(s)",
    "₹, Rs, INR, rupee(s), /-",
    "$, USD, dollar(s)",
    "bit(s)",
    "nat(s)",
    "byte(s)",
    "%, percent, per cent",
    "percentage point(s), pp, point(s), %",
    "parameter(s), param(s), free parameter(s), trainable parameter(s)",
    "component(s), principal component(s), PC(s)",
    "hidden unit(s), unit(s), neuron(s)",
    "false positive(s), FP(s)",
    "error(s), training error(s), mistake(s)",
)
_ROWS = [
    list(dict.fromkeys(word.replace("(s)", end) for word in row.split(", ") for end in ("", "s")))
    for row in _TABLE
]
_BEFORE_THE_NUMBER = ("₹", "Rs", "INR", "$", "USD")
# As a part's own unit, each of these need not mean the row that lists it.
_BORROWED = ("point", "points", "unit", "units", "C", "pc")
_CASE_MATTERS = re.compile("m?.")

_AFTER_VALUE = r"(?<=[0-9.)\]}%])"
# What may follow an entry of a vector. An operator or an equals sign may not.
_END_OF_ENTRY = r"\.?(?= ?[,;)\]]|$| [\w.(√]| -[^ ])"


def without_own_unit(text: str, unit: str) -> str:
    """One value without the unit that closes it or, for money, opens it."""
    return _around_value(unit).sub("", text)


def without_entry_units(text: str, unit: str) -> str:
    """A vector without the unit after each entry."""
    text = _after_entry(_pattern_of(unit)).sub("", text)
    if other := _after_entry(_ANY_UNIT).search(text):
        raise other_unit(other[1], unit)
    return text


@lru_cache(maxsize=256)
def is_in_percent(unit: str) -> bool:
    """Whether 3% is 3 of this unit, as it is of percentage points."""
    return "%" in _spellings(unit)


def blame_unit(error: StrayText, text: str, unit: str) -> UnknownName:
    """Name the unit that is wanted, if what could not be read stands where a unit would."""
    if tail := re.search(f"{_AFTER_VALUE} ?({re.escape(error.text)}.*)", text):
        return other_unit(tail[1], unit)
    return other_unit(error.text, unit) if re.fullmatch(_ANY_UNIT, error.text) else error


def other_unit(typed: str, unit: str) -> UnknownName:
    return UnknownName(
        f"This part's unit is “{unit}”, not “{typed[:30]}”. Write the number out in that unit."
    )


def singular(unit: str) -> str:
    """The unit as it follows a 1: point, class, probability. A symbol stays as it is."""
    if not (_is_words(unit) and re.search("[aeiou]", unit)):  # not fps
        return unit
    return re.sub("(?<=ss|ch|sh)es$|(?<![su])s$", "", re.sub("ies$", "y", unit))


def _is_words(unit: str) -> bool:
    return re.fullmatch("[a-z ]{3,}|[A-Z][a-z ]{4,}", unit) is not None  # not Mbps or kWh


def _spellings(unit: str) -> list[str]:
    unit = plain_characters(unit).strip()
    if unit not in _BORROWED:
        for row in _ROWS:
            if re.fullmatch(_pattern(row), unit):
                return row
    return []


def _pattern(spellings: list[str]) -> str:
    longest_first = sorted(spellings, key=len, reverse=True)
    return "|".join(
        _literal(word) if _CASE_MATTERS.fullmatch(word) else f"(?i:{_literal(word)})"
        for word in longest_first
    )


def _literal(spelling: str) -> str:
    """m² has become m^{2}, and may be typed m^2."""
    return re.escape(spelling).replace(r"\{", r"\{?").replace(r"\}", r"\}?")


@lru_cache(maxsize=256)
def _pattern_of(unit: str) -> str:
    if spellings := _spellings(unit):
        return _pattern([word for word in spellings if word != "%"])  # % is read as arithmetic
    unit = plain_characters(unit).strip()
    if not _is_words(unit):
        return _literal(unit)
    one = singular(unit)
    return _pattern([unit, one, f"{one}s", f"{one}es", re.sub("y$", "ies", one)])


@lru_cache(maxsize=256)
def _around_value(unit: str) -> re.Pattern[str]:
    own = _pattern_of(unit)
    pattern = rf"(?:(?<=\S) |{_AFTER_VALUE})(?:{own})$| \((?:{own})\)$"
    if signs := [word for word in _spellings(unit) if word in _BEFORE_THE_NUMBER]:
        # The dot of Rs.50 closes the abbreviation, but that of ₹.50 is a decimal point.
        pattern += rf"|(?:^|(?<=^-))(?:{_pattern(signs)})(?:(?<=[sS])\.)? ?(?=[-0-9.(])"
    return re.compile(pattern)


@lru_cache(maxsize=256)
def _after_entry(spellings: str) -> re.Pattern[str]:
    return re.compile(f"{_AFTER_VALUE} ?({spellings}){_END_OF_ENTRY}")


_ANY_UNIT = _pattern([word for row in _ROWS for word in row if word != "%"])
