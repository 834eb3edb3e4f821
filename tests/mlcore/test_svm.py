import numpy as np
import pytest
from sklearn import metrics
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC

import mlcore as ml
from tests.mlcore.support import (
    agree,
    both_classes,
)


def fitted(X, y, C):
    return SVC(kernel="linear", C=C or 1e6, tol=1e-9).fit(X, y)


@pytest.mark.parametrize("C", [None, 2.5])
def test_the_svm_agrees_with_scikit_learn(rng, C):
    y = np.array([1, -1] * 4 + [1])
    X = rng.normal(size=(9, 2)) + y[:, None] * (0.7 if C else 2)
    model = fitted(X, y, C)
    alphas = np.zeros(9)
    alphas[model.support_] = abs(model.dual_coef_[0])
    w, b = ml.svm_weights(X, y, C=C), ml.svm_bias(X, y, C=C)
    agree([*w, b], [*model.coef_[0], *model.intercept_], 1e-4)
    agree(ml.svm_bias_range(X, y, C=C), [model.intercept_[0]] * 2, 1e-4)
    agree(ml.svm_multipliers(X, y, C=C), alphas, 1e-4)
    agree(ml.support_vectors(X, y, C=C), sorted(model.support_))
    agree(ml.margin_points(X, y, w, b), np.flatnonzero((alphas > 0) & (alphas < model.C)))
    agree(ml.dual_weights(X, y, alphas), model.coef_[0])
    agree(ml.missing_multiplier(y, alphas[:-1]), alphas[-1])
    agree(ml.dual_objective(X @ X.T, y, alphas), ml.svm_objective(X, y, w, b, C or 0), 1e-4)
    slack = len(y) * metrics.hinge_loss(y, X @ w + b)
    agree(ml.soft_margin_cost(w, slack, C or 0), ml.dual_objective(X @ X.T, y, alphas), 1e-4)
    agree(ml.slacks(X, y, w, b).mean(), metrics.hinge_loss(y, X @ w + b))
    agree(np.mean(list(map(ml.hinge_loss, y, X @ w + b))), metrics.hinge_loss(y, X @ w + b))


def test_removing_a_point_changes_the_svm_when_scikit_learns_changes(rng):
    y = np.array([1, -1] * 4)
    X = rng.integers(0, 3, (8, 2)) + 2 * y[:, None]
    [w], [b] = fitted(X, y, None).coef_, fitted(X, y, None).intercept_
    agree(ml.margin_width(w), 2 * ml.geometric_margin(X, y, w, b), 1e-4)
    for i in range(8):
        [after] = fitted(np.delete(X, i, axis=0), np.delete(y, i), None).coef_
        assert ml.svm_changes_without(X, y, i) != np.allclose(after, w, atol=1e-4)


def test_no_degenerate_grid_gets_a_worse_optimum_than_scikit_learns(rng):
    for _ in range(25):
        n, C = rng.integers(2, 9), rng.choice([0.1, 0.5, 1, 10])
        X, y = rng.integers(-2, 3, (n, 2)), 2 * both_classes(rng, n) - 1
        model, w = fitted(X, y, C), ml.svm_weights(X, y, C=C)
        agree(w, model.coef_[0], 1e-4)

        def objective(b, X=X, y=y, w=w, C=C):
            return w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()

        low, high = ml.svm_bias_range(X, y, C=C)
        agree([objective(low), objective(high)], [objective(model.intercept_[0])] * 2, 1e-4)
        assert min(objective(low - 0.01), objective(high + 0.01)) > objective(low) + 1e-6
        if not ml.svm_is_degenerate(X, y, C=C):
            agree(ml.svm_multipliers(X, y, C=C)[model.support_], abs(model.dual_coef_[0]), 1e-3)


def test_kernels_agree_with_scikit_learn(rng):
    X, y = rng.normal(size=(6, 3)), np.array([1, -1] * 3)
    a, b = X[:2]
    quadratic, rbf = (
        pairwise.polynomial_kernel(X, degree=2, gamma=1, coef0=3),
        pairwise.rbf_kernel(X, gamma=0.3),
    )
    agree(ml.polynomial_kernel(a, b, degree=2, constant=3), quadratic[0, 1])
    agree(ml.gram_matrix(X, degree=2, constant=3), quadratic)
    agree([ml.rbf_kernel(a, b, 0.3), ml.rbf_gamma(a, b, rbf[0, 1])], [rbf[0, 1], 0.3])
    phi = np.array([ml.quadratic_features(x, constant=3) for x in X])
    agree(phi @ phi.T, quadratic)
    gap = ml.kernel_squared_distance(aa=quadratic[0, 0], bb=quadratic[1, 1], ab=quadratic[0, 1])
    agree(gap, np.sum((phi[0] - phi[1]) ** 2))
    assert ml.is_valid_gram(X @ X.T)
    assert not ml.is_valid_gram(X @ X.T - 0.01 * np.eye(6))
    degrees = PolynomialFeatures(4).fit(X).powers_.sum(axis=1)
    assert ml.polynomial_feature_count(3, 4) == len(degrees)
    assert ml.polynomial_feature_count(3, 4, homogeneous=True) == np.sum(degrees == 4)
    model = SVC(gamma=0.3).fit(X, y)
    kept, alphas = model.support_, abs(model.dual_coef_[0])
    agree(
        ml.dual_score(rbf[0, kept], y[kept], alphas, model.intercept_[0]),
        model.decision_function(X)[0],
    )


def test_points_on_the_margin_stay_there_when_the_data_is_rotated(rng):
    X, y = (
        ml.rotate_points([[0, 0], [0, 1], [0, 5], [3, 0], [3, 2], [4, 4]], rng.uniform(0, 90)),
        [-1] * 3 + [1] * 3,
    )
    assert ml.support_vectors(X, y) == [0, 1, 2, 3, 4]
    assert ml.svm_is_degenerate(X, y)
    assert not ml.svm_changes_without(X, y, 1)
