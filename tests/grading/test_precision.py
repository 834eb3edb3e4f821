from fractions import Fraction

import numpy as np
import pytest

from grading import Precision, exact, simple_fraction, write_decimal


@pytest.mark.parametrize(
    ("precision", "key", "wording", "tolerance", "written"),
    [
        (Precision(decimals=2), "0.125", "to two decimal places", "0.01", "0.13"),
        (Precision(decimals=1), "-0.04", "to one decimal place", "0.1", "0.0"),
        (Precision(decimals=0), "896", "as an integer", "0", "896"),
        (Precision(significant=3), "12345", "to three significant figures", "100", "12300"),
        (Precision(significant=2), "-0.0996", "to two significant figures", "0.001", "-0.10"),
        (Precision(significant=2), "0.001", "to two significant figures", "0.0001", "0.0010"),
        (Precision(tolerance=0.05), "8/11", "to within 0.05", "0.05", "0.73"),
        (Precision(tolerance=0), "1/3", "exactly", "0", "1/3"),
    ],
)
def test_one_rule_gives_wording_range_and_written_key(precision, key, wording, tolerance, written):
    assert precision.wording == wording
    assert precision.tolerance_for(Fraction(key)) == Fraction(tolerance)
    assert precision.write(Fraction(key)) == written


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"decimals": 2, "tolerance": 0.1},
        {"decimals": -1},
        {"significant": 0},
        {"tolerance": -1},
    ],
)
def test_a_meaningless_precision_is_refused(fields):
    with pytest.raises(ValueError, match=r"decimals|significant|tolerance"):
        Precision(**fields)


@pytest.mark.parametrize(
    ("value", "meant"),
    [
        (0.1 + 0.2, "0.3"),
        (0.1 + 0.2 - 0.3, "0"),
        (2.0**50, 2**50),
        (np.int64(7), 7),
        (1e-9, "1e-9"),
        (3e-12, "3e-12"),
    ],
)
def test_float_noise_is_rounded_off(value, meant):
    assert exact(value) == Fraction(meant)


def test_a_tiny_key_survives_where_figures_are_asked_for():
    assert Precision(significant=2).key_for(2.5e-15) == Fraction("2.5e-15")
    assert Precision(decimals=2).key_for(2.5e-15) == 0


def test_a_key_must_be_finite():
    with pytest.raises(ValueError, match="finite"):
        exact(float("nan"))


@pytest.mark.parametrize(
    ("value", "written"),
    [("100", "100"), ("-1/8", "-0.125"), ("2/3", "0.666666666667"), ("1e-7", "0.0000001")],
)
def test_a_decimal_is_written_without_padding_or_exponent(value, written):
    assert write_decimal(Fraction(value)) == written


def test_a_rounded_key_gives_back_its_fraction():
    assert simple_fraction(exact(8 / 11)) == Fraction(8, 11)
    assert simple_fraction(exact(-100 / 97)) == Fraction(-100, 97)
    assert simple_fraction(exact(2**0.5)) is None
    assert simple_fraction(Fraction(3)) is None
