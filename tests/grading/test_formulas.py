import itertools
import random
import subprocess
import sys

import pytest
import sympy

from grading import formulas_agree, grade_formula, read_formula

EQUAL = [
    ("1+2k", "2*K+1", "K"),
    ("y = 2K + 1.", "2*K+1", "K"),
    ("f(K) = 2(K+1)-1 = 2K+1", "2*K+1", "K"),
    ("$2 \\cdot K+1$", "2*K+1", "K"),
    ("2 x K + 1", "2*K+1", "K"),
    ("w1.x1+(1-w1).x1", "x1", "w1 x1"),
    ("pow(2,K)", "2**K", "K"),
    ("np.maximum(0,x)", "(x+abs(x))/2", "x"),
    ("log2(K) bits", "ln(K)/ln(2)", "K"),
    ("2ᴷ", "2**K", "K"),
    ("(K-1)2^K", "2**K*K-2**K", "K"),
    ("K(K-1)/2", "0.5*K**2-0.5*K", "K"),
    ("2p-2p²", "2*p*(1-p)", "p"),
    ("p^2q", "q*p*p", "p q"),
    ("p^k(1-p)^(n-k)", "(1-p)**n*(p/(1-p))**k", "p k n"),
    ("pi", "i*p", "p i"),
    (r"\frac{1}{1+e^{-z}}", "exp(z)/(exp(z)+1)", "z"),
    ("(1+tanh(z/2))/2", "1/(1+exp(-z))", "z"),
    ("1-1/(1+e^z)", "1/(1+np.exp(-z))", "z"),
    ("-ln(1/p-1)", "ln(p/(1-p))", "p"),
    ("-p log2 p", "-p*ln(p)/ln(2)", "p"),
    ("2ln x", "ln(x**2)", "x"),
    ("√(x²)", "abs(x)", "x"),
    ("(x+|x|)/2", "max(0, x)", "x"),
    ("max(0,1-yf)", "-min(y*f-1, 0)", "y f"),
    ("floor((n-1)/3)+1", "floor((n+2)/3)", "n"),
    ("(-1)^(n+1)", "-(-1)**n", "n"),
    ("(x^2-1)/(x-1)", "x+1", "x"),
    ("x-x", "0", "x"),
    ("x/3*3-x", "0", "x"),
    ("exp(ln(x))-x", "0", "x"),
    ("x/3", "0.3333333333333333*x", "x"),
    ("x ln 2", "0.6931471805599453*x", "x"),
    ("2e-1", "2*e - 1", "e"),
    ("e/100000", "1e-05*e", "e"),
    ("E exp(x)", "E*e**x", "E x"),
    ("w_1x₁+W2x_{2}", "w1*x1+w2*x2", "w1 w2 x1 x2"),
    ("w1^2", "w_1*w_1", "w_1"),
    ("2λw", "2*lam*w", "lam w"),
    ("2lambda w", "2*lam*w", "lam w"),
    (r"2\lambda w", "2*lam*w", "lam w"),
    ("(x-µ)/σ", "(x-mu)/sigma", "x mu sigma"),
    ("2eta g", "2*eta*g", "eta g"),
    ("ŷ-y", "y_hat-y", "y y_hat"),
    (r"\hat{y}-y", "y_hat-y", "y y_hat"),
    ("2tp/(2TP+FP+FN)", "TP/(TP+(FP+FN)/2)", "TP FP FN"),
    ("ln(x-1000)+ln(1001-x)", "ln((x-1000)*(1001-x))", "x"),
    ("√((5.1-x)(x-4.9))", "sqrt(0.01-(x-5)**2)", "x"),
    ("ln(pq(1-p-q))", "ln(p)+ln(q)+ln(1-p-q)", "p q"),
    ("+".join(["x^.5"] * 20), "20*sqrt(x)", "x"),
    ("ln(x)" * 20, "ln(x)**20", "x"),
    ("floor(8^(1/3))x", "2*x", "x"),
    ("(x+1)^40(x-1)^40", "(x*x-1)**40", "x"),
]
UNEQUAL = [
    ("x", "abs(x)", "x"),
    ("xy", "abs(x*y)", "x y"),
    ("x-y", "abs(x-y)", "x y"),
    ("√(x²)", "x", "x"),
    ("0", "max(0, x-500)", "x"),
    ("2^K+1", "2**K", "K"),
    ("2^(K+200)+1", "2**(K+200)", "K"),
    ("K+1e-30", "K", "K"),
    ("0.333x", "x/3", "x"),
    ("1e-20x", "2e-20*x", "x"),
    ("n", "N", "n N"),
    ("K/2", "floor(K/2)", "K"),
    ("ln(-1-x^2)", "x", "x"),
    ("K^K^K^K^K", "K", "K"),
    ("√((5.1-x)(x-4.8))", "sqrt(0.01-(x-5)**2)", "x"),
]
REFUSED = [
    ("2n+1", "K", "“n” is not a symbol"),
    ("2x+1", "K", "“x” is not a symbol"),
    ("w3", "w1 w2", "“w3” is not a symbol"),
    ("w12", "w1 w2", "“w12” is not a symbol"),
    ("ab", "Ab aB", "not a symbol"),
    ("K2", "K", "Put a sign"),
    ("1/2K", "K", "two things"),
    ("2^2K", "K", "two things"),
    ("e^-wx", "w x", "two things"),
    ("ln 2K", "K", "two things"),
    ("2K+1 = 0", "K", "not equal"),
    ("K > 1", "K", "inequality"),
    ("K/0", "K", "divides by zero"),
    ("K+9^9^9^9", "K", "too large"),
    ("(K+1)^1000000", "K", "too large"),
    ("ln(K)" * 21, "K", "more than 20"),
    ("K.__class__", "K", "dot"),
]


@pytest.mark.parametrize(("typed", "key", "symbols"), EQUAL)
def test_an_equal_formula_is_correct(typed, key, symbols):
    verdict = grade_formula(typed, key=key, symbols=symbols.split())
    assert verdict.status == "correct", verdict.message


@pytest.mark.parametrize(("typed", "key", "symbols"), UNEQUAL)
def test_an_unequal_formula_is_incorrect(typed, key, symbols):
    assert grade_formula(typed, key=key, symbols=symbols.split()).status == "incorrect"


@pytest.mark.parametrize(("typed", "symbols", "cause"), REFUSED)
def test_a_refusal_names_its_cause(typed, symbols, cause):
    verdict = grade_formula(typed, key="1", symbols=symbols.split())
    assert verdict.status == "invalid"
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("typed", "key", "bounds", "agree"),
    [
        ("x", "abs(x)", (0, 10), True),
        ("x", "abs(x)", (-1, 10), False),
        ("2^x+1", "2**x", (100, 200), False),
        ("2^x+1", "2**x", (900, 1000), False),
        ("2*2^(x-1)", "2**x", (900, 1000), True),
        ("e^x+1", "exp(x)", (100, 200), False),
        ("1-1/(1+e^-x)", "1/(1+exp(x))", (100, 200), True),
        ("ln(x-7)+ln(2)", "ln(2*x-14)", (7, 7.001), True),
    ],
)
def test_a_range_says_where_formulas_must_agree(typed, key, bounds, agree):
    formulas = read_formula(typed, ["x"]), read_formula(key, ["x"])
    assert formulas_agree(*formulas, {"x": bounds}) is agree


def random_expression(rng, symbols, depth):
    if depth == 0:
        return rng.choice([*symbols, sympy.Rational(rng.randint(1, 9), rng.randint(1, 4))])
    left, right = (random_expression(rng, symbols, depth - 1) for _ in range(2))
    return rng.choice(
        [left + right, left - right, left * right, left / (1 + right**2), left * sympy.exp(-right)]
    )


@pytest.mark.parametrize("seed", range(40))
def test_sympys_rewriting_is_equal_and_a_small_change_is_not(seed):
    x, y = sympy.symbols("x y")
    key = random_expression(random.Random(seed), [x, y], 2) * (x + 1)

    def status(text):
        return grade_formula(text, key=str(key), symbols=["x", "y"]).status

    assert status(str(sympy.expand(key))) == "correct"
    assert status(sympy.latex(sympy.together(key))) == "correct"
    assert status(str(key + y / 10**12)) == "incorrect"


def test_the_preview_sets_symbols_as_mathematics():
    formula = read_formula("2lam w_1/TP", ["lam", "w1", "TP"])
    assert formula.latex == r"\frac{2\,λ\,w_{1}}{\mathit{TP}}"


def test_an_unreadable_key_is_the_callers_error():
    with pytest.raises(ValueError, match="the key cannot be read"):
        grade_formula("K", key="2*n", symbols=["K"])


def test_grading_a_formula_loads_no_heavy_library():
    script = (
        "import sys, grading; grading.grade_formula('x+x', key='2*x', symbols=['x']);"
        "print(sorted({'sympy', 'numpy', 'django'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(("first", "second"), list(itertools.combinations("abcdfg", 2)))
def test_every_pair_of_symbols_is_tried_with_opposite_signs(first, second):
    total, product = "a+b+c+d+f+g", f"{first}*{second}"
    verdict = grade_formula(f"{total}+{product}", key=f"{total}+abs({product})", symbols="abcdfg")
    assert verdict.status == "incorrect"


@pytest.mark.parametrize(
    ("typed", "key", "status"),
    [
        ("2exp(x^2+3000)+1", "1+exp(3000+x*x)+exp(x**2+3000)", "correct"),
        ("2exp(x^2+3000)", "1+exp(3000+x*x)+exp(x**2+3000)", "incorrect"),
        ("ln(1-(x/7-1234)^2*10^6)/2", "0.5*ln(1-10**6*(1234-x/7)**2)", "correct"),
        ("1/(x-x)", "1/(x-x)+1", "incorrect"),
    ],
)
def test_formulas_with_no_point_to_compare_are_settled_by_algebra(typed, key, status):
    assert grade_formula(typed, key=key, symbols=["x"]).status == status
