import numpy as np
import pytest
import sympy
from scipy import special
from scipy.stats import contingency
from sklearn import metrics

import mlcore as ml
from tests.mlcore.support import (
    agree,
    bind,
    both_classes,
    gradient_at,
    symbols,
)


def test_odds_and_the_sigmoid_agree_with_scipy(rng):
    z, (beta, change) = rng.normal(size=5), rng.normal(size=2)
    p, after = special.expit(z), special.expit(z[0] + beta * change)
    factor = np.exp(special.logit(after) - z[0])
    agree([ml.sigmoid(z), ml.logit(p), ml.odds(p)], [p, z, np.exp(z)])
    agree(ml.sigmoid([z, -z]), [p, 1 - p])
    agree(ml.probability_from_odds(np.exp(z)), p)
    agree([ml.odds_ratio(beta, change), ml.odds_ratio_between(p[0], after)], [factor, factor])
    agree(ml.coefficient_from_odds_ratio(factor, change), beta)
    agree(ml.change_for_odds_ratio(factor, beta), change)
    agree(ml.probability_after_change(p[0], beta, change), after)
    agree(ml.probability_after_odds_ratio(p[0], factor), after)
    t = sympy.Symbol("t")
    slope = gradient_at(1 / (1 + sympy.exp(-t)), t, bind((t, z[0])))
    agree([ml.sigmoid_derivative(z[0]), ml.sigmoid_slope_at_value(p[0])], [slope, slope])


def test_ratios_from_a_table_agree_with_scipy(rng):
    (a, b), (c, d) = table = rng.integers(1, 50, (2, 2))
    agree(ml.odds_ratio_from_table(table), contingency.odds_ratio(table, kind="sample").statistic)
    agree(ml.relative_risk(table), contingency.relative_risk(a, a + b, c, c + d).relative_risk)


@pytest.mark.parametrize("reduction", ["mean", "sum"])
def test_log_loss_agrees_with_scikit_learn_and_its_gradient_with_sympy(rng, reduction):
    X, y, w, b = rng.normal(size=(3, 2)), both_classes(rng, 3), rng.normal(size=2), rng.normal()
    p = special.expit(X @ w + b)
    expected = metrics.log_loss(y, p, normalize=reduction == "mean")
    agree(ml.logistic_probability(X, w, b), p)
    agree(ml.log_loss(y, p, reduction=reduction), expected)
    agree(ml.logistic_loss(X, y, w, b, reduction=reduction), expected)
    W, B = symbols("w", 2), sympy.Symbol("b")
    losses = [sympy.log(1 + sympy.exp(z)) - t * z for z, t in zip(X @ W + B, y, strict=True)]
    loss, point = sum(losses) / (3 if reduction == "mean" else 1), bind((W, w), (B, b))
    agree(ml.logistic_gradient(X, y, w, b, reduction=reduction), gradient_at(loss, W, point))
    agree(ml.logistic_bias_gradient(X, y, w, b, reduction=reduction), gradient_at(loss, B, point))
    agree(
        list(map(ml.logit_gradient, y, X @ w + b)), [gradient_at(one, B, point) for one in losses]
    )


def test_softmax_agrees_with_scipy_and_its_gradient_with_sympy(rng):
    z, target, Z = rng.normal(size=3), rng.dirichlet([1, 1, 1]), symbols("z", 3)
    agree(ml.softmax(z), special.softmax(z))
    agree(ml.cross_entropy(special.softmax(z), 2), -special.log_softmax(z)[2])
    agree(ml.softmax_cross_entropy(z, target), -special.log_softmax(z) @ target)
    loss = sympy.log(sum(map(sympy.exp, Z))) - Z[1]
    agree(ml.softmax_gradient(z, 1), gradient_at(loss, Z, bind((Z, z))))
