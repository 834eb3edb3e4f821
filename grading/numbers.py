"""Reading an answer that is one number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from grading.decimals import write_decimal
from grading.limits import StrayText, Unreadable
from grading.reader.evaluate import evaluate
from grading.reader.names import NO_SYMBOLS
from grading.reader.normalise import normalise
from grading.reader.numerals import last_place
from grading.reader.parser import parse
from grading.reader.sides import read_sides
from grading.reader.tokens import ONE_ANSWER, PLUS_OR_MINUS
from grading.reader.tree import Node, has_percent, is_integer, unsigned, walk
from grading.reader.typeset import typeset
from grading.units import blame_unit, is_in_percent, other_unit, without_own_unit

_PLAIN = re.compile(r" {0,9}(-?[0-9]{1,30})(?:\.([0-9]{1,30}))? {0,9}")
_RAISED_POINT = re.compile(r" ?[-−]?0·[0-9]{1,30} ?")
_PERCENT_WORD = re.compile(r"(?i) ?per ?cent$")
_SPACED_DASH = re.compile(r"(?<=[0-9%]) - (?=[0-9.])")
_DASHED_PAIR = re.compile(r"([0-9]*[.,]?[0-9]+)%?-([0-9]*[.,]?[0-9]+)%?")
# Each of these is sound arithmetic, but as a whole answer it usually means something else.
_FALSE_FRIENDS = {
    r"[(\[]-?[0-9]+,[0-9]+[)\]]": f"{ONE_ANSWER} For a decimal comma, leave out the brackets.",
    r"-?[0-9]*\.[0-9]+ \(-?[0-9./]+%?\)": "Give one value, or use * to multiply.",
    r"-?[0-9]*\.[0-9]+\+-[0-9]*\.[0-9]+": PLUS_OR_MINUS,
    r"-?(?:1|[0-9]\.[0-9]+) ?[*xX] ?10-[0-9]+": "A power of ten needs a ^, as in 2.5*10^-3.",
    r"0[xX][0-9]+": "Give the number in base ten.",
}
_FALSE_FRIEND = re.compile("|".join(f"({pattern})" for pattern in _FALSE_FRIENDS))


@dataclass(frozen=True, slots=True)
class NumberForm:
    """What a part asks for. This is all that the reader may know about it."""

    whole: bool = False  # so 1,234 has a thousands comma
    percent: bool = False  # the key is in percent, and 73 and 73% both read as 73
    plain: bool = False  # a decimal only, as on an exam's keypad
    unit: str = ""

    @property
    def in_percent(self) -> bool:
        """Whether 3% reads as 3, as it also does where the unit is percentage points."""
        return self.percent or (bool(self.unit) and is_in_percent(self.unit))


ANY_NUMBER = NumberForm()


@dataclass(frozen=True, slots=True)
class Reading:
    value: Fraction
    tree: Node  # of the last side
    is_plain: bool  # typed as an ordinary decimal, so there is nothing to show back

    @property
    def latex(self) -> str:
        return typeset(self.tree)


def plain_decimal(text: str) -> Fraction | None:
    """The value of text such as `-0.25`, or None for anything else. Most answers end here."""
    if match := _PLAIN.fullmatch(text):
        before, after = match.groups("")
        return Fraction(int(before + after), 10 ** len(after))
    return None


def read_number(typed: str, form: NumberForm = ANY_NUMBER) -> Reading:
    """Read all of the typed text as one number, or raise Unreadable."""
    if (value := plain_decimal(typed)) is not None:
        return Reading(value, Node("number", (), typed.strip(), value), True)
    if _RAISED_POINT.fullmatch(typed):
        raise Unreadable("A raised dot multiplies. For a decimal, use a full stop, as in 0.5.")
    may_be_range = "−" not in typed  # nobody writes a range with a true minus sign
    text = normalise(typed)
    if "–" in typed:  # an en dash marks a range even with spaces round it
        text = _SPACED_DASH.sub("-", text)
    sides = read_sides(text, lambda side: _read_side(side, form, may_be_range))
    if len(sides) > 1:
        check_chain(sides, form)
    last = sides[-1]
    if form.plain and not (len(sides) == 1 and is_decimal(last.tree, form)):
        raise Unreadable("This part takes a plain decimal, like 0.73 or -2. Work it out first.")
    return last


def read_expression(text: str, form: NumberForm) -> Reading:
    """Read normalised text that has no label, in the units of the part."""
    try:
        tree = parse(without_unit(text, form), NO_SYMBOLS, whole=form.whole)
    except StrayText as error:
        if form.unit:
            raise blame_unit(error, text, form.unit) from None
        raise
    value = evaluate(tree)
    if form.in_percent:
        if has_percent(tree):
            _check_percent_terms(tree)
            value *= 100
    elif form.unit and unsigned(tree).kind == "percent":
        raise Unreadable(str(other_unit("%", form.unit)))  # a value, so never a label
    return Reading(value, tree, False)


def without_unit(text: str, form: NumberForm) -> str:
    if text[-1:] in "tT":
        text = _PERCENT_WORD.sub("%", text)
    if not form.unit and not text.removesuffix(")")[-1:].isalpha():
        return text
    return without_own_unit(text, form.unit or "bits")


def is_decimal(tree: Node, form: NumberForm) -> bool:
    tree = unsigned(tree)
    if form.in_percent and tree.kind == "percent":
        tree = tree.args[0]
    return tree.kind == "number" and "e" not in tree.text


def written_step(reading: Reading) -> Fraction | None:
    """One unit in the last digit typed, or None if the answer is not one written-out number."""
    tree = unsigned(reading.tree)
    if tree.kind == "percent":
        tree = tree.args[0]
    if tree.kind == "*" and tree.args[1].kind == "^" and tree.args[1].args[0].text == "10":
        tree = unsigned(tree.args[0])
    if tree.kind != "number":
        return None
    return last_place(tree) * (abs(reading.value / tree.value) if tree.value else 1)


def _read_side(text: str, form: NumberForm, may_be_range: bool) -> Reading:
    bare = without_unit(text, form)
    if friend := _FALSE_FRIEND.fullmatch(bare):
        raise Unreadable(list(_FALSE_FRIENDS.values())[(friend.lastindex or 1) - 1])
    if may_be_range and (pair := _DASHED_PAIR.fullmatch(bare)) and _could_be_range(*pair.groups()):
        raise Unreadable(f"{bare} could be a range. Give one value, or type ({bare}) to subtract.")
    return read_expression(text, form)


def _could_be_range(first: str, second: str) -> bool:
    """The ends of a range rise a little and are written alike, so 0.8-1 and 3-4 are differences."""
    ends = [end.replace(",", ".") for end in (first, second)]
    low, high = map(Fraction, ends)
    low_places, high_places = (len(end.partition(".")[2]) for end in ends)
    if not (low_places and high_places):
        return 10 <= low < high <= low * 3 / 2
    return low < high <= low * (Fraction(3, 2) if low_places == high_places else Fraction(6, 5))


def _check_percent_terms(tree: Node) -> None:
    """Where bare numbers are in percent, 100 - 27% and 1 - 27% cannot both be read as meant."""
    for node in walk(tree):
        if node.kind in ("+", "-") and has_percent(node.args[0]) != has_percent(node.args[1]):
            bare = next(term for term in node.args if not has_percent(term))
            if abs(evaluate(bare)) > 1:
                raise Unreadable("Put a % sign on every term of the sum, or on none.")


def check_chain(sides: Sequence[Reading], form: NumberForm) -> None:
    """Refuse working whose sides disagree by more than rounding."""
    if len(sides) > 8:
        raise Unreadable("That is too many steps. Give the last one alone.")
    for first, second in combinations(sides, 2):
        if _same_but_for_rounding(first, second):
            continue
        if form.in_percent and not has_percent(first.tree):  # 8/11 = 72.7%
            in_percent = Reading(first.value * 100, first.tree, False)
            if _same_but_for_rounding(in_percent, second):
                continue
        shown = " and ".join(write_decimal(side.value) for side in (first, second))
        raise Unreadable(f"The sides of your answer disagree: they are {shown}. Give one value.")


def _same_but_for_rounding(first: Reading, second: Reading) -> bool:
    gap = abs(first.value - second.value)
    if gap * 10**11 <= abs(first.value):
        return True
    return _rounds_to(first, second) or _rounds_to(second, first) or gap <= _slack(first, second)


def _rounds_to(full: Reading, short: Reading) -> bool:
    """Whether `short` is `full` rounded, or cut off after its last decimal."""
    step = written_step(short)
    if step is None:
        return False
    gap = abs(full.value - short.value)
    if is_integer(unsigned(short.tree)):
        return 2 * gap <= step and 4 * gap <= abs(full.value)  # 0.6 = 1 is not rounding
    is_cut = gap < step and short.value * full.value > 0 and abs(short.value) < abs(full.value)
    return is_cut or 2 * gap <= step


def _slack(working: Reading, result: Reading) -> Fraction:
    """Working such as 0.940 - 0.694 shows values that were rounded too."""
    if written_step(working) is not None:
        return Fraction(0)
    steps = [last_place(node) for node in walk(working.tree) if node.kind == "number"]
    slack = sum((step / 2 for step in steps if step <= Fraction(1, 100)), Fraction(0))
    return min(slack, abs(result.value) / 50)
