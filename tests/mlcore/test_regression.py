import numpy as np
import pytest
import sympy
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import Lasso, LinearRegression, Ridge

import mlcore as ml
from tests.mlcore.support import (
    agree,
    bind,
    gradient_at,
    symbols,
    value_at,
)


def test_least_squares_agrees_with_scikit_learn(rng):
    X, y = rng.normal(size=(12, 3)), rng.normal(size=12)
    model = LinearRegression().fit(X, y)
    fitted, r2 = model.predict(X), model.score(X, y)
    rss, tss = 12 * metrics.mean_squared_error(y, fitted), 12 * y.var()
    agree(ml.least_squares(X, y), [model.intercept_, *model.coef_])
    agree(
        ml.least_squares(X, y, intercept=False),
        LinearRegression(fit_intercept=False).fit(X, y).coef_,
    )
    agree(ml.residuals(y, fitted), y - fitted)
    agree([ml.residual_sum_of_squares(y, fitted), ml.total_sum_of_squares(y)], [rss, tss])
    agree(ml.mean_squared_error(y, fitted), rss / 12)
    agree(ml.mean_absolute_error(y, fitted), metrics.mean_absolute_error(y, fitted))
    agree([ml.r_squared(y, fitted), ml.r_squared_from_sums(rss=rss, tss=tss)], [r2, r2])
    agree(
        ml.adjusted_r_squared(r2, examples=12, features=3),
        1 - np.var(y - fitted, ddof=4) / y.var(ddof=1),
    )


def test_the_fitted_line_agrees_with_scipy(rng):
    x, y = rng.normal(size=(2, 8))
    line = stats.linregress(x, y)
    agree([ml.regression_slope(x, y), ml.regression_intercept(x, y)], line[:2])
    agree(ml.regression_intercept(x, y, slope=2), np.polyfit(x, y - 2 * x, 0)[0])


def test_ridge_agrees_with_scikit_learn(rng):
    X, y, lam = rng.normal(size=(6, 3)), rng.normal(size=6), rng.uniform(0.1, 5)
    X[:, 2] = X[:, 1]
    model, plain = Ridge(lam).fit(X, y), Ridge(lam, fit_intercept=False)
    agree(ml.ridge_with_intercept(X, y, lam), [model.intercept_, *model.coef_])
    agree(ml.ridge_weights(X, y, lam), plain.fit(X, y).coef_)
    x, [w] = X[:, 0], plain.fit(X[:, :1], y).coef_
    agree(ml.ridge_lambda(x, y, w), lam)
    agree(ml.ridge_shrinkage(x @ x, lam), w / np.linalg.lstsq(X[:, :1], y)[0][0])


def test_soft_thresholding_gives_the_lasso_on_orthonormal_features(rng):
    X, y = np.linalg.qr(rng.normal(size=(8, 4)))[0], rng.normal(size=8)
    agree(ml.soft_threshold(X.T @ y, 0.6), Lasso(0.6 / 8, fit_intercept=False).fit(X, y).coef_)


@pytest.mark.parametrize(
    ("reduction", "scale"), [("sum", 1), ("half_sum", 2), ("mean", 3), ("half_mean", 6)]
)
def test_objectives_and_gradients_agree_with_sympy(rng, reduction, scale):
    X, y, w, b = rng.normal(size=(3, 2)), rng.normal(size=3), rng.normal(size=2), rng.normal()
    W, B, options = symbols("w", 2), sympy.Symbol("b"), {"b": b, "reduction": reduction}
    errors, point = X @ W + B - y, bind((W, w), (B, b))
    loss, l2, l1 = errors @ errors / scale, 0.7 * W @ W, 0.7 * sum(abs(W))
    agree(ml.ridge_penalty(w, 0.7), value_at(l2, point))
    agree(ml.lasso_penalty(w, 0.7), value_at(l1, point))
    agree(ml.squared_loss(X, y, w, **options), value_at(loss, point))
    agree(ml.ridge_objective(X, y, w, 0.7, **options), value_at(loss + l2, point))
    agree(ml.lasso_objective(X, y, w, 0.7, **options), value_at(loss + l1, point))
    absolute = np.abs(X @ w + b - y).sum() / scale
    agree(ml.absolute_error_plus_l2(X, y, w, 0.7, **options), value_at(absolute + l2, point))
    agree(ml.squared_loss_gradient(X, y, w, **options), gradient_at(loss, W, point))
    agree(ml.squared_loss_bias_gradient(X, y, w, **options), gradient_at(loss, B, point))
    agree(ml.ridge_gradient(X, y, w, 0.7, **options), gradient_at(loss + l2, W, point))


def test_a_weight_that_is_zero_on_paper_is_exactly_zero():
    # XᵀX + I is [[5, 4], [4, 6]] and Xᵀy is (6, 9), which (0, 1.5) solves.
    weights = ml.ridge_weights([[0, -1], [0, 0], [2, 2]], [-3, 0, 3], 1)
    assert weights[0] == 0
    assert weights[1] == pytest.approx(1.5)


def test_ridge_from_products_agrees_with_scikit_learn_on_the_data(rng):
    X, y = rng.normal(size=(8, 3)), rng.normal(size=8)
    agree(
        ml.ridge_from_products(X.T @ X, X.T @ y, 2), Ridge(2, fit_intercept=False).fit(X, y).coef_
    )
