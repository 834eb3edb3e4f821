"""GATE DA problems in probability, linear algebra and calculus, against their official keys.

The keys are as transcribed in GATE DA Atlas (Ishaan Sandhwar, CC BY 4.0) and gate-da-mastery.
"""

import json
from pathlib import Path

import numpy as np
import pytest
import sympy

import mlcore as ml

LINES = Path(__file__).with_name("published-foundations.jsonl").read_text().splitlines()


def real(text):
    return np.array(sympy.sympify(text), float)[()]


def lower_end(cdf, median):
    (top,) = sympy.solve(sympy.sympify(cdf) - 1, "x")
    return [t for t in range(-9, top) if ml.uniform_cdf(median, [t, top]) == 0.5]


def square_at_most(cdf, support, c):
    coefficients = real(sympy.Poly(cdf).all_coeffs())
    low, high = np.clip([-(real(c) ** 0.5), real(c) ** 0.5], *support)
    return ml.polynomial_value(coefficients, high) - ml.polynomial_value(coefficients, low)


def signed_normal_variance(bernoulli_p, normal_mean, normal_variance):
    p = real(bernoulli_p)
    return ml.product_variance([2 * p - 1, normal_mean], [4 * p * (1 - p), normal_variance])


def row_and_column(n, p, target):
    p = real(p)
    others = [ml.binomial_probability(target - shared, n - 1, p) ** 2 for shared in (0, 1)]
    return ml.marginal_likelihood([1 - p, p], others)


def angles(eigenvalue_sum, **_):
    return np.radians(ml.rotation_angle(real(eigenvalue_sum))) * np.array([-1, 1])


def log_limit(f, at):
    assert (f, at) == ("log((x**2+1)*cos(x))/x**2", "0")
    cosine_less_one = ml.taylor_series("cos", [0, 1], 2) - [1, 0, 0]
    top = ml.taylor_series("ln1p", [0, 0, 1], 2) + ml.taylor_series("ln1p", cosine_less_one, 2)
    return ml.series_limit(top, 2)


def sgd_step(objective, w, x, rate):
    coefficients = real(sympy.Poly(sympy.sympify(objective).subs("x", x)).all_coeffs())
    return ml.gradient_step(w, ml.polynomial_slope(coefficients, w), real(rate))


SOLVERS = {
    "mean-after-one-more-value": ml.updated_mean,
    "compare-independent-uniforms": lambda X, Y: ml.uniform_exceeds(X, Y),
    "bayes": lambda priors, likelihoods, index: ml.posterior(real(priors), real(likelihoods))[
        index
    ],
    "cdf-parameter-from-median": lower_end,
    "probability-from-cdf": square_at_most,
    "count-involutions": ml.involution_count,
    "variance-of-independent-product": signed_normal_variance,
    "variance-from-pairwise-differences": lambda n, sum_over_ordered_pairs_of_squared_differences: (
        ml.variance_from_pairs(sum_over_ordered_pairs_of_squared_differences, n)
    ),
    "overlapping-binomials": row_and_column,
    "singular-values-of-rank-one": lambda u: ml.singular_values(np.outer(u, u)).sum(),
    "trace-as-eigenvalue-sum": angles,
    "sigmoid-slope-from-value": lambda value: ml.sigmoid_slope_at_value(real(value)),
    "limit-by-series": log_limit,
    "one-sgd-step": sgd_step,
}


@pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=lambda case: case["source"])
def test_the_official_key_is_reproduced(case):
    found, official = np.ravel(SOLVERS[case["type"]](**case["given"])), case["official"]
    assert found == pytest.approx(np.ravel(real(case["exact"])))
    if "value" in official:
        assert found == pytest.approx(np.ravel(real(official["value"])))
    else:
        assert official["min"] <= round(found.item(), 9) <= official["max"]
