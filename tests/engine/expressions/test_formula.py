import itertools

import numpy as np
import pytest

from quizbank.engine.expressions import ExpressionError, FormulaKey, Run, formula_source

SCOPE = {"a": 3, "b": -2, "w": np.array([1, 0]), "shape": "x^2 + 1"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a * (a - 1) * x + a", "6 * x + 3"),
        ("a * x + a - 1", "3 * x + 2"),
        ("x - 0.1 + b + a - 0.9", "x"),
        ("b ** x", "(-2) ** x"),
        ("x + b * y", "x - 2 * y"),
        ("w[0] * x + w[1] * y", "x"),
        ("1 / a * x", "1 / 3 * x"),
        ("x / (1 / a)", "x / (1 / 3)"),
        ("(0.1 + 0.2) * x", "0.3 * x"),
        ("sqrt(a) * x + ln(a + 2) + pi", "sqrt(3) * x + ln(5) + pi"),
        ("e ** (b * x)", "e ** (-(2 * x))"),
        ("x if a > 0 else y", "x"),
        ("gini([1, 1]) * x^2", "0.5 * x ** 2"),
        ("sum(v for v in w) + x", "1 + x"),
        ("2 * shape", "2 * (x ** 2 + 1)"),
        ("shape", "x ** 2 + 1"),
    ],
)
def test_values_go_into_a_formula_and_symbols_stay(source, expected):
    assert formula_source(source, ["x", "y"], SCOPE, Run()) == expected


def test_tidying_never_changes_the_value():
    key = FormulaKey("a * x - b * x ** c + (a - x) / (c + 3) - (b * -x) ** 2", ["x"], "abc")
    for a, b, c in itertools.product([-2, -1, 0, 1, 0.5], repeat=3):
        x = 1.7
        expected = a * x - b * x**c + (a - x) / (c + 3) - (b * -x) ** 2
        written = key.source({"a": a, "b": b, "c": c}, Run())
        assert eval(written, {"x": x}) == pytest.approx(expected)


def test_a_key_says_which_variables_it_reads():
    assert FormulaKey("a * x + sum(w)", ["x"], SCOPE).names == {"a", "w"}


@pytest.mark.parametrize(
    ("source", "words"),
    [("a * X", "Did you mean `x`"), ("w[x]", "A symbol can be used only"), ("w * x", "an array")],
)
def test_a_key_that_is_not_algebra_is_refused(source, words):
    with pytest.raises(ExpressionError, match=words):
        formula_source(source, ["x"], SCOPE, Run())
