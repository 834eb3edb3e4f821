import random
from fractions import Fraction

import numpy as np
import pytest

from quizbank.engine.expressions import Expression, ExpressionError

from .helpers import evaluate, plain

X = np.array([[1, 2], [3, 4], [5, 6]])
Y = np.array([1, 0, 1])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1 + 2 * 3 ** 2", 19),
        ("-2 ** 2", -4),
        ("[7 // 2, -7 // 2, -7 % 3, 2 ** -1]", [3, -4, 2, 0.5]),
        ("1 < 2 < 2", False),
        ("true and not false", True),
        ("0 != 0 and 1 / 0", False),
        ("'a' if 1 > 2 else 'b'", "b"),
        ("[1, 2] + [3]", [1, 2, 3]),
        ("[0] * 3", [0, 0, 0]),
        ("[0, *range(1, 3)]", [0, 1, 2]),
        ("[a * b for a, b in zip([1, 2, 3], [4, 5, 6]) if a != 2]", [4, 18]),
        ("[i + j for i in range(3) for j in range(i)]", [1, 2, 3]),
        ("[[y for y in range(y)] for y in y]", [[0], [], [0]]),
        ("[i * a for i, (a, b) in enumerate(X)]", [0, 3, 10]),
        ("2 in y or 'b' not in ['a']", True),
        ("[3, 4] in X", True),
        ("X[:, 0]", [1, 3, 5]),
        ("X[1, 1] + X[-1][0]", 9),
        ("X[y == 1]", [[1, 2], [5, 6]]),
        ("X[1:, ::-1]", [[4, 3], [6, 5]]),
        ("['a', 'b', 'c'][argsort([2, 3, 1])]", ["c", "a", "b"]),
        ("X[4 / 2]", [5, 6]),
        ("X - mean(X, axis=0)", [[-2, -2], [0, 0], [2, 2]]),
        ("(y > 0) + (y > 0)", [2, 0, 2]),
        ("(X[:, 0] > 1) & (y == 1)", [False, False, True]),
        ("array([2, 4]) ** -1", [0.5, 0.25]),
        ("sum(X[i] for i in range(2))", [4, 6]),
        ("sum(X[y == 7])", 0),
        ("gini([1, 1])", 0.5),
        ("1 +\n  2", 3),
        ("'one\ntwo'", "one two"),
    ],
)
def test_an_expression_gives_its_value(source, expected):
    assert plain(evaluate(source, X=X, y=Y)) == expected


@pytest.mark.parametrize(
    "source",
    [
        "0.1 + 0.2 == 0.3",
        "0.1 + 0.2 <= 0.3",
        "not 0.1 + 0.2 > 0.3",
        "0.1 + 0.2 - 0.3 == 0",
        "sign(1000.1 - 1000 - 0.1) == 0",
        "[0.1, 0.2, -0.3] @ [1000.1, 1000.1, 1000.1] == 0",
        "all(array([0.1, 0.7]) * 3 == [0.3, 2.1])",
        "0.1 * 3 in [0.3]",
        "len(unique([0.3, 0.1 * 3])) == 1",
        "int(4.35 * 100) == 435",
        "0.3 // 0.1 == 3 and 0.3 % 0.1 == 0",
        "round(1.005, 2) == 1.01 and round(-0.125, 2) == -0.13",
        "det([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]) == 0",
        "det([[1 / 3, 1], [1, 3]]) == 0",
        "1e-20 < 2e-20 and 0.1 ** 15 > 0",
        "0.25 ** 30 > 0 and 1 / 0.25 ** 30 == 4 ** 30",
        "10 ** 20 + 1 != 10 ** 20",
        "1.000000001 > 1",
    ],
)
def test_float_noise_is_ignored_but_real_differences_are_not(source):
    assert evaluate(source) is True


def test_matrix_arithmetic_agrees_with_numpy():
    rng = np.random.default_rng(1)
    for _ in range(40):
        n = int(rng.integers(1, 5))
        scope = {"A": rng.normal(size=(n, n)), "B": rng.integers(1, 9, (n, 3)), "v": rng.random(n)}
        a, b, v = scope.values()
        for source, expected in {
            "A @ B": a @ b,
            "v @ B": v @ b,
            "A * v - 2 / v": a * v - 2 / v,
            "inverse(A)": np.linalg.inv(a),
            "det(A)": np.linalg.det(a),
            "norm(v, 3)": np.linalg.norm(v, 3),
            "max(B, axis=0)": b.max(axis=0),
            "product(B, axis=1)": b.prod(axis=1),
        }.items():
            np.testing.assert_allclose(evaluate(source, **scope), expected, rtol=1e-7)


def test_rounding_agrees_with_whole_number_arithmetic():
    rng = random.Random(1)
    for _ in range(300):
        a, b = rng.randint(1, 999), rng.randint(1, 99)
        hundredths = (a * b + 5) // 10
        assert evaluate("round(a * b, 2)", a=a / 100, b=b / 10) == hundredths / 100


def test_strings_keep_their_backslashes():
    assert evaluate(r'["\beta\,\frac", "\\beta", r"\nu", "a \\ b", "say \"x\""]') == [
        r"\beta\,\frac",
        r"\beta",
        r"\nu",
        r"a \\ b",
        'say "x"',
    ]


@pytest.mark.parametrize("source", ['"is {{ w:.1f }}, ${{ w }}^2$"', 'f"is {w:.1f}, ${w}^2$"'])
def test_a_string_can_hold_values(source):
    assert evaluate(source, w=-3) == "is −3.0, ${(-3)}^2$"


def test_a_variable_may_share_a_name_with_a_function_or_hide_a_constant():
    assert evaluate("gini([gini, gini]) + e", gini=4, e=1) == 1.5


def test_fractions_and_numpy_numbers_in_the_scope_are_numbers():
    assert evaluate("a + b", a=Fraction(1, 4), b=np.int64(2)) == 2.25


def test_an_expression_says_what_it_reads():
    expression = Expression('[a + i for i in b] + ["{{ c }}"]', ["a", "b", "c", "d", "i"])
    assert expression.names == {"a", "b", "c"}
    assert not expression.samples
    assert Expression("1 + integer(1, 2)", [], may_sample=True).samples


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("totl + 1", "Did you mean `total`?"),
        ("entropi([1])", "Did you mean `entropy`?"),
        ("round(1, place=2)", "Did you mean `places`?"),
        ("sqrt()", "sqrt(x)"),
        ("lambda * 2", "`lam`"),
        ("log(2)", "`ln`, `log2` or `log10`"),
        ("2total", "`*` to multiply"),
        ("2if total else 3", "space between the number and `if`"),
        ("f'{1 if total > 2.5else 3}'", "space between the number and `else`"),
        ("total(1 + 2)", "To multiply"),
        ("total = 1", "`==`"),
        ("=1 + 2", "Leave out the `=`"),
        ("{{ total }}", "Write names bare"),
        ("total.T", "transpose"),
        ("(1 + 2", "never closed"),
        ("", "empty"),
        ("integer(1, 2)", "under `variables`"),
    ],
)
def test_a_slip_is_explained_at_load(source, words):
    with pytest.raises(ExpressionError) as caught:
        Expression(source, ["total"])
    assert words in caught.value.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("1 / (0.1 + 0.2 - 0.3)", "divides by zero"),
        ("1 / y", "divides by zero"),
        ("0 ** -1", "divides by zero"),
        ("(-8) ** 0.5", "negative number"),
        ("sqrt(-y)", "no square root"),
        ("ln(y)", "no logarithm"),
        ("exp(1000)", "not a finite number"),
        ("inf - inf", "not a finite number"),
        ("y * 10 ** 10 * 10 ** 10", "18 digits"),
        ("(y * 10 ** 10) @ (X * 10 ** 10)", "18 digits"),
        ("y[3]", "no item 3"),
        ("y[0.5]", "whole number"),
        ("X + y", "a 3 × 2 matrix and an array of 3"),
        ("X @ y", "sizes do not match"),
        ("[1, 2] / 2", "array(...)"),
        ("[1, 2] == 1", "array(...)"),
        ("1 if y > 0 else 2", "all(...)"),
        ("array([[1], [1, 2]])", "same length"),
        ("zip([1], [1, 2])", "same length"),
        ("inverse([[1, 2], [2, 4]])", "singular"),
        ("fraction(1, 2) * 0.5", "does not work"),
        ("gini([0, 0])", "In `gini`"),
    ],
)
def test_an_undefined_result_is_an_error_and_never_a_value(source, words):
    with pytest.raises(ExpressionError) as caught:
        evaluate(source, X=X, y=Y)
    assert words in caught.value.message


@pytest.mark.parametrize("fault", ["nope", "1 / 0", "1 +* 2", "'{{ nope }}'"])
def test_an_error_carries_its_line(fault):
    with pytest.raises(ExpressionError) as caught:
        evaluate(f"[1,\n 2,\n {fault},\n 4]")
    assert caught.value.line == 2
