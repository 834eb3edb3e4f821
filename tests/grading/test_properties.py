"""Seeded properties of the reader."""

import sys
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grading import (
    Precision,
    Unreadable,
    grade_formula,
    grade_number,
    read_number,
    read_vector,
    within,
)

decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places),
    st.integers(-(10**10), 10**10),
    st.integers(0, 8),
)
fractions = st.fractions(-1000, 1000, max_denominator=99)


def in_script(text, digits):
    return text.translate(str.maketrans("0123456789", digits))


def with_power_of_ten(value, pattern):
    mantissa, _, power = f"{value:e}".partition("e")
    raised = in_script(str(int(power)), "⁰¹²³⁴⁵⁶⁷⁸⁹").replace("-", "⁻")
    return pattern.format(mantissa=mantissa, power=int(power), raised=raised)


def indian(value):
    whole, _, rest = f"{abs(value):.9f}".partition(".")
    groups, whole = [whole[-3:]], whole[:-3]
    while whole:
        groups, whole = [whole[-2:], *groups], whole[:-2]
    return f"{'-' * (value < 0)}{','.join(groups)}.{rest}"


def decimal_spellings(value):
    plain, grouped = f"{value:f}", f"{value:,.9f}"
    yield from [plain, f"{value:+f}", f"{value:e}", f"{value:E}", f"{value * 100:f}%"]
    yield from [grouped, grouped.replace(",", "_"), grouped.replace(",", "\u202f"), indian(value)]
    yield grouped.translate(str.maketrans(",.", ".,"))
    yield f"{value:.9f}".replace(".", ",")
    yield in_script(plain, "०१२३४५६७८९").replace("-", "−")
    yield in_script(plain, "٠١٢٣٤٥٦٧٨٩").replace(".", "٫")
    yield in_script(plain, "０１２３４５６７８９").replace(".", "．").replace("-", "－")
    yield with_power_of_ten(value, "{mantissa}×10^{power}")
    yield with_power_of_ten(value, "{mantissa} x 10{raised}")
    yield with_power_of_ten(value, r"{mantissa}\times10^{{{power}}}")


def fraction_spellings(value):
    top, bottom = value.as_integer_ratio()
    yield from [f"{top}/{bottom}", f"{top} ÷ {bottom}", f"{top}⁄{bottom}", f"{top}*{bottom}^-1"]
    yield from [rf"\frac{{{top}}}{{{bottom}}}", f"({top + 3}-3)/√{bottom**2}"]
    whole, rest = divmod(abs(top), bottom)
    if rest:
        yield f"{'-' * (top < 0)}{whole} {rest}/{bottom}"


wrappings = st.sampled_from(
    ["%s", " %s\u200b ", "= %s", "P(A|B) ≈ %s", "$%s$", r"\boxed{%s}", "%s bits", "%s.", "x=%s."]
)


@given(decimals, wrappings)
def test_a_decimal_reads_back_from_every_spelling(value, wrapping):
    for spelling in decimal_spellings(value):
        assert read_number(wrapping % spelling).value == Fraction(value), spelling


@given(fractions, wrappings)
def test_a_fraction_reads_back_from_every_spelling(value, wrapping):
    for spelling in fraction_spellings(value):
        assert read_number(wrapping % spelling).value == value, spelling


@given(st.lists(fractions, min_size=2, max_size=6), st.sampled_from([",", ", ", " "]))
def test_a_vector_reads_back(entries, separator):
    assert read_vector(f"[{separator.join(map(str, entries))}]").rows == (tuple(entries),)


arithmetic = st.recursive(
    st.integers(1, 99).map(lambda number: f"<{number}>"),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from([" + ", " - ", "*", "/"]), inner).map("".join),
        inner.map("({})".format),
        inner.map("(-{})".format),
        inner.map("({})**2".format),
    ),
    max_leaves=8,
)


@given(arithmetic)
def test_arithmetic_and_its_preview_agree_with_python(marked):
    typed = marked.replace("<", "").replace(">", "")
    try:
        expected = eval(marked.replace("<", "Fraction(").replace(">", ")"))
    except ZeroDivisionError:
        assert grade_number(typed, key="0", tolerance="0").status == "invalid"
        return
    reading = read_number(typed)
    assert reading.value == expected
    assert read_number(reading.latex).value == expected


@given(decimals, st.integers(1, 6), st.sampled_from([-1, 1]))
def test_an_edge_is_in_and_the_next_step_is_out(key, places, side):
    tolerance = Decimal(1).scaleb(-places)
    edge = key + side * tolerance

    def status(value):
        return grade_number(f"{value:f}", key=f"{key:f}", tolerance=f"{tolerance:f}").status

    assert status(edge) == "correct"
    assert status(edge + side * Decimal("1e-15")) == "incorrect"


@given(fractions, st.sampled_from(["decimals", "significant", "tolerance"]), st.integers(1, 6))
def test_the_written_key_is_always_accepted(key, field, size):
    precision = Precision(**{field: Fraction(size, 70) if field == "tolerance" else size})
    assert within(read_number(precision.write(key)).value, key, precision.tolerance_for(key))


PIECES = [*"019.,+-*/^()[]{}|%=;exK√π½²$_", "99", "ln", "log2", "exp", r"\frac", "x="]
MAX_CALLS = 400_000


def calls_made_by(action):
    """Work is counted rather than timed, so that a busy machine cannot fail the test."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        action()
    finally:
        sys.setprofile(None)
    return calls


def grade_every_way(typed):
    verdicts = [
        grade_number(typed, key="0.5", tolerance="0.01"),
        grade_formula(typed, key="2*K+1", symbols=["K"]),
    ]
    for verdict in verdicts:
        assert verdict.status in ("correct", "incorrect", "invalid")
        assert verdict.message.encode()
    with suppress(Unreadable):
        read_vector(typed)


@given(st.text() | st.lists(st.sampled_from([*PIECES, " "]), max_size=12).map("".join))
def test_any_text_gets_a_verdict_in_bounded_work(typed):
    assert calls_made_by(lambda: grade_every_way(typed)) < MAX_CALLS


@pytest.mark.parametrize("piece", [*PIECES, "K^", "ln(K)", "K*", "1=", "\ud800", "\0"], ids=ascii)
def test_long_repetition_gets_a_verdict_in_bounded_work(piece):
    for times in (20, 60, 249):
        assert calls_made_by(lambda: grade_every_way(piece * times + "K")) < MAX_CALLS  # noqa: B023
