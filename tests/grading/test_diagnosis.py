from fractions import Fraction

import pytest

from grading import DIAGNOSES, NumberForm, Precision, diagnose, read_number


def diagnosis_of(typed, key, decimals=2, **form):
    key, precision, form = Fraction(key), Precision(decimals=decimals), NumberForm(**form)
    return diagnose(read_number(typed, form), key, precision.tolerance_for(key), precision, form)


@pytest.mark.parametrize(
    ("typed", "name", "reveals_key"),
    [
        ("-0.73", "wrong-sign", True),
        ("72.7", "percent-for-fraction", True),
        ("0.73%", "percent-for-fraction", True),
        ("3/11", "complement", True),
        ("0.7", "too-few-decimals", False),
        ("0.71", "just-outside", False),
        ("0.70", "just-outside", False),
        ("3/4", "just-outside", False),
    ],
)
def test_a_common_slip_is_named(typed, name, reveals_key):
    diagnosis = diagnosis_of(typed, "8/11")
    assert (diagnosis.name, diagnosis.reveals_key) == (name, reveals_key)
    assert name in DIAGNOSES
    assert "0.7" not in diagnosis.message


@pytest.mark.parametrize(
    ("typed", "key"),
    [("0.73", "8/11"), ("0.5", "8/11"), ("1", "8/11"), ("0", "0.3"), ("-4", "5"), ("0.9", "0.004")],
)
def test_nothing_is_said_when_nothing_fits(typed, key):
    assert diagnosis_of(typed, key) is None


def test_a_near_miss_is_not_taken_for_a_complement():
    assert diagnosis_of("0.49", "0.51").name == "just-outside"


def test_a_percentage_part_has_its_own_slips():
    assert diagnosis_of("8/11", "800/11", 1, percent=True).name == "percent-for-fraction"
    assert diagnosis_of("27.3%", "800/11", 1, percent=True).name == "complement"


def test_a_count_has_no_complement_and_no_near_miss():
    assert diagnosis_of("0", "1", 0, whole=True) is None
    assert diagnosis_of("895", "896", 0, whole=True) is None


@pytest.mark.parametrize(
    ("typed", "key", "percent"),
    [
        *((typed, "8/11", False) for typed in ["-0.73", "72.7", "0.73%", "3/11", "0.7", "0.71"]),
        ("8/11", "800/11", True),
    ],
)
def test_a_diagnosis_gives_no_order_since_no_try_may_be_left(typed, key, percent):
    words = set(diagnosis_of(typed, key, percent=percent).message.lower().split())
    assert not words & {"add", "divide", "multiply", "give", "keep", "type", "try"}
