import math
import random

import pytest
import sympy

from grading import NumberForm, Unreadable, formulas_agree, read_formula, read_number, read_vector
from quizbank.engine.text.maths import mathml

VALUES = {
    120: ["5!", "5! = 120", "5!=120", "factorial(5)", "math.factorial(5)", "(2+3)!", "$5!$"],
    10: [
        *["C(5,2)", "C(5, 2)", "c(5,2)", "5C2", "5c2", "5 C 2", "5C_2", "⁵C₂", "^5C_2", "5C3"],
        *[r"\binom{5}{2}", r"\dbinom{5}{2}", r"{5 \choose 2}", r"{4+1 \choose 2}", "5 choose 2"],
        *[r"{}^{5}\mathrm{C}_{2}", "binomial(5,2)", "comb(5,2)", "math.comb(5, 2)", "nCr(5,2)"],
        *["choose(5,2)", "5!/(2!3!)", "5!/(2!*3!)", "(4+1)C2", "C(5,2) = 10", "5C2 = 10"],
    ],
    20: ["5P2", "P(5,2)", "⁵P₂", "perm(5,2)", "nPr(5,2)", "2*5C2", "2C(5,2)", r"2\binom{5}{2}"],
    30: ["5C2*3C1", "C(5,2)C(3,1)", "⁵C₂ × ³C₁", r"\binom{5}{2}\binom{3}{1}"],
    110: ["10C3-5C2", "10C3 - 5C2"],
    0.3125: ["5C2(0.5)^2(0.5)^3", "C(5,2)*0.5^5", "5C2/2^5", "P(2,1) = 0.3125"],
    1: ["0!", "5C0", "tan(pi/4)", "sin^2(1)+cos^2(1)", "sin²(1)+cos(1)^2", "tan 45°", "cos0"],
    0.5: ["sin(pi/6)", "cos(60°)", r"\cos 60^\circ", "sin(30 degrees)", "np.sin(np.pi/6)"],
    0: ["sin(pi)", "cos(pi/2)", "tan(180°)"],
    0.8: ["cos = 0.8", "cos θ = 0.8", "cosine similarity = 0.8", "cost = 0.8", "C = 0.8"],
    -6: ["-3!"],
    64: ["2^3!"],
    2598960: ["52C5", "C(52,5)"],
}
REFUSALS = {
    "whole numbers": ["0.5!", "(-1)!", "C(5.5,2)", "1 1/2!"],
    "more than there are": ["C(2,5)", "2P5"],
    "too large": ["167!", "C(1e200,100)", "C(10^300,10^299)", "P(1000,500)", "(5!)!^3", "sin(1e9)"],
    "double factorial": ["5!!"],
    "inequality": ["5 != 3", "x != 3"],
    "two things": ["5!/2!3!", "2^5C2", "sin 1/2"],
    "divides by zero": ["tan(pi/2)", "tan(90°)"],
    "Inverse": ["sin^-1(0.5)", "cos⁻¹(0.5)"],
    "Check what": ["C(5,2,1)", "binomial(5)"],
    "not a number or a function": ["5C", "2 Cats", "5 points", "C(5)", "sinh(1)"],
    "cannot": ["45°", "sin(1)°"],
}


@pytest.mark.parametrize(("value", "spellings"), VALUES.items())
def test_each_spelling_has_its_value_and_can_be_shown_back(value, spellings):
    for typed in spellings:
        reading = read_number(typed)
        assert reading.value == value or float(reading.value) == value, typed
        assert "<math" in mathml(reading.latex)


@pytest.mark.parametrize(("cause", "spellings"), REFUSALS.items())
def test_what_has_no_one_value_is_refused_with_the_cause(cause, spellings):
    for typed in spellings:
        with pytest.raises(Unreadable, match=cause):
            print(typed, read_number(typed))


@pytest.mark.parametrize("typed", ["5!", "5C2", "C(5,2)", r"\binom{5}{2}", "sin(1)"])
def test_a_plain_part_is_not_answered_by_restating_it(typed):
    with pytest.raises(Unreadable, match="plain decimal"):
        read_number(typed, NumberForm(plain=True))


def test_values_agree_with_sympy():
    rng = random.Random(1)
    for _ in range(100):
        n, angle = rng.randint(0, 150), round(rng.uniform(-50, 50), 2)
        k = rng.randint(0, n)
        assert read_number(f"{n}C{k}").value == sympy.binomial(n, k)
        assert read_number(f"P({n},{k})").value == sympy.ff(n, k)
        for name in ("sin", "cos", "tan"):
            expected = float(getattr(sympy, name)(angle))
            assert math.isclose(read_number(f"{name}({angle})").value, expected, rel_tol=1e-10)


def test_a_vector_may_hold_them():
    assert read_vector("(C(5,2), 3!, cos(0))").rows == ((10, 6, 1),)


@pytest.mark.parametrize(
    ("typed", "key", "equal"),
    [
        ("nC2", "n*(n-1)/2", True),
        ("C(n,2)", "n*(n+1)/2", False),
        ("(n+1)C2", "n*(n+1)/2", True),
        ("nCk", "factorial(n)/(factorial(k)*factorial(n-k))", True),
        ("C(n,n-k)", "binomial(n, k)", True),
        ("nPk", "binomial(n, k)", False),
        ("C(n-1,k-1) + C(n-1,k)", "binomial(n, k)", True),
        ("C(n,k)x^k(1-x)^(n-k)", "binomial(n, k) * x**k * (1 - x)**(n - k)", True),
        ("C(n,k)x^(n-k)(1-x)^k", "binomial(n, k) * x**k * (1 - x)**(n - k)", False),
        ("n(n-1)!", "factorial(n)", True),
        ("2n!", "factorial(2*n)", False),
        ("C(40,k)", "binomial(40, 40 - k)", True),
        ("C(n,20)", "binomial(n, 21)", False),
        ("e^(-x)x^k/k!", "exp(-x) * x**k / factorial(k)", True),
        ("2 sin x cos x", "sin(2*x)", True),
        ("1-2sin^2 x", "cos(2*x)", True),
        ("1+tan(x)^2", "1/cos(x)**2", True),
        ("sin(x+pi/2)", "cos(x)", True),
        ("sin^2 x + cos^2 x", "1", True),
        ("sin(x)", "x - x**3/6", False),
        ("sin(x°)", "sin(x)", False),
    ],
)
def test_formulas(typed, key, equal):
    assert formulas_agree(read_formula(typed, "nkx"), read_formula(key, "nkx")) == equal


@pytest.mark.parametrize("typed", ["2nCn", "n-1Ck", "nCk-1", "n+1 choose 2", "n choose k - 1"])
def test_a_count_whose_ends_are_in_doubt_is_refused(typed):
    with pytest.raises(Unreadable, match="two things"):
        read_formula(typed, "nk")


def test_a_questions_own_symbols_keep_their_meaning():
    assert formulas_agree(read_formula("2CK", "CK"), read_formula("2*C*K", "CK"))
    assert formulas_agree(read_formula("tan", "tan"), read_formula("a*n*t", "tan"))
    assert formulas_agree(read_formula("nC(n-1)", "nC"), read_formula("C*n*(n-1)", "nC"))
