import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull, Delaunay
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neighbors import NearestCentroid

import mlcore as ml
from tests.mlcore.support import (
    agree,
    both_classes,
)


def test_scores_and_boundaries_agree_with_a_fitted_model(rng):
    X, y = rng.normal(size=(15, 2)), 2 * both_classes(rng, 15) - 1
    model = LogisticRegression().fit(X, y)
    [w], [b], scores = model.coef_, model.intercept_, model.decision_function(X)
    agree(ml.linear_score(X, w, b), scores)
    agree(ml.linear_predict(X, w, b), model.predict(X))
    agree(ml.functional_margins(X, y, w, b), y * scores)
    agree(ml.signed_distance(X, w, b), scores / np.linalg.norm(w))
    agree(ml.misclassified_points(X, y, w, b), np.flatnonzero(model.predict(X) != y))
    slope, intercept = ml.boundary_line(w, b)
    on_line = [[3, 3 * slope + intercept], [ml.solve_for_feature([9, 4], w, b, 0, score=2), 4]]
    agree(model.decision_function(on_line), [0, 2])


def test_the_nearest_mean_agrees_with_scikit_learn(rng):
    X, y = rng.normal(size=(15, 3)), both_classes(rng, 15)
    model = NearestCentroid().fit(X, y)
    first, second = model.centroids_
    scores = ((X - first) ** 2 - (X - second) ** 2).sum(axis=1)
    agree(ml.class_means(X, y), model.centroids_)
    agree(X @ ml.nearest_mean_weights(first, second) + ml.nearest_mean_bias(first, second), scores)
    agree(ml.nearest_mean_score(X, first, second) > 0, model.predict(X))


def test_separability_agrees_with_linear_programming_on_crowded_grids(rng):
    outcomes = set()
    for _ in range(30):
        n, d = rng.integers(3, 8), rng.integers(1, 4)
        X, y = rng.integers(0, 4, (n, d)), 2 * both_classes(rng, n) - 1
        rows = -y[:, None] * np.column_stack([X, np.ones(n)])
        expected = linprog(np.zeros(d + 1), rows, -np.ones(n), bounds=(None, None)).success
        assert ml.is_separable(X / 10, y) == expected
        assert ml.hulls_meet(X[y == 1], X[y == -1]) != expected
        outcomes.add(expected)
    assert outcomes == {True, False}


def test_hulls_agree_with_scipy(rng):
    X = rng.integers(0, 6, (12, 2))
    corners = X[ConvexHull(X).vertices].tolist()
    start = corners.index(min(corners))
    agree(ml.convex_hull(X), corners[start:] + corners[:start])
    for x in rng.integers(0, 7, (8, 2)):
        assert ml.in_convex_hull(x, X) == (Delaunay(X).find_simplex(x) >= 0)


def test_the_hull_of_a_line_is_its_ends_and_of_a_point_itself():
    agree(ml.convex_hull([[0.2, 0.2], [0.1, 0.1], [0.3, 0.3]]), [[0.1, 0.1], [0.3, 0.3]])
    agree(ml.convex_hull([[1, 2], [1, 2]]), [[1, 2]])


@pytest.mark.parametrize("bias", [True, False])
def test_the_perceptron_and_its_pocket_agree_with_scikit_learn(rng, bias):
    X, y = rng.integers(-4, 5, (6, 2)), 2 * both_classes(rng, 6) - 1
    model = Perceptron(eta0=0.5, fit_intercept=bias)
    states, padded = [np.zeros(2 + bias)], np.column_stack([X, np.ones(6)])[:, : 2 + bias]
    for i in [*range(6)] * 2:
        model.partial_fit(X[[i]], y[[i]], classes=[-1, 1])
        states.append(np.append(model.coef_, model.intercept_)[: 2 + bias])
    given, options = (X, y, states[0]), {"epochs": 2, "rate": 0.5}
    scores = (np.tile(padded, (2, 1)) * states[:-1]).sum(axis=1)
    mistakes = np.flatnonzero(np.tile(y, 2) * scores <= 0)
    visited = [states[0]] + [states[i + 1] for i in mistakes]
    errors = [np.sum(y * (padded @ w) <= 0) for w in visited]
    agree(ml.perceptron_trace(*given, **options), states[1:])
    agree(ml.perceptron_weights(*given, **options), states[-1])
    agree(ml.perceptron_step(X[3], y[3], states[3], rate=0.5), states[4])
    agree(ml.perceptron_scores(*given, **options), scores)
    agree(ml.perceptron_mistakes(*given, **options), mistakes)
    agree(ml.pocket_errors(*given, **options), errors)
    agree(ml.pocket_weights(*given, **options), visited[np.argmin(errors)])


def test_the_perceptron_converges_when_scikit_learns_does_and_within_the_bound(rng):
    X = rng.integers(-5, 6, (8, 2))
    X = np.vstack([X[X @ [3, 4] != 0], [[1, -1], [-1, 1]]])
    y, model, epochs = np.sign(X @ [3, 4]), Perceptron(fit_intercept=False, shuffle=False), 1
    while (y * model.partial_fit(X, y, classes=[-1, 1]).decision_function(X)).min() <= 0:
        epochs += 1
    assert ml.perceptron_converges(X, y, [0, 0])
    assert ml.perceptron_epochs(X, y, [0, 0]) == epochs
    radius, margin = np.linalg.norm(X, axis=1).max(), abs(X @ [0.6, 0.8]).min()
    updates = len(ml.perceptron_mistakes(X, y, [0, 0], epochs=epochs))
    assert updates <= ml.perceptron_mistake_bound(radius=radius, margin=margin)


@pytest.mark.parametrize(
    ("at_zero", "after"), [("mistake", [2, -2]), ("positive", [0, -2]), ("negative", [2, 0])]
)
def test_a_score_of_zero_follows_the_stated_convention(at_zero, after):
    assert [ml.perceptron_step(2, y, [0], at_zero=at_zero)[0] for y in (1, -1)] == after


@pytest.mark.parametrize(
    ("at_zero", "scores", "mistakes", "trace", "errors"),
    [
        ("mistake", [0, 0, 4, -4], [0, 1], [[2, 2], [4, 0], [4, 0], [4, 0]], [2, 1, 0]),
        ("positive", [0, 0, 0, -4], [1], [[0, 0], [2, -2], [2, -2], [2, -2]], [1, 0]),
        ("negative", [0, 0, 4, 0], [0], [[2, 2]] * 4, [1, 0]),
    ],
)
def test_a_whole_run_follows_the_convention_for_zero_and_the_rate(
    at_zero, scores, mistakes, trace, errors
):
    # Worked on paper: x = 1 is positive and x = -1 negative, from w = b = 0 at a rate of 2.
    given, options = ([1, -1], [1, -1], [0, 0]), {"rate": 2, "at_zero": at_zero}
    agree(ml.perceptron_scores(*given, epochs=2, **options), scores)
    agree(ml.perceptron_trace(*given, epochs=2, **options), trace)
    agree(ml.perceptron_weights(*given, epochs=2, **options), trace[-1])
    agree(ml.pocket_weights(*given, epochs=2, **options), trace[-1])
    assert ml.perceptron_mistakes(*given, epochs=2, **options) == mistakes
    assert ml.pocket_errors(*given, epochs=2, **options) == errors


@pytest.mark.parametrize(("rate", "epochs"), [(1, 4), (2, 2), (4, 1)])
def test_the_rate_matters_once_the_start_is_not_zero(rate, epochs):
    # Each epoch adds the rate to w, which must pass 0 from -3.
    assert ml.perceptron_epochs([1], [1], [-3], rate=rate) == epochs


@pytest.mark.parametrize(
    ("at_zero", "converges"), [("mistake", False), ("positive", True), ("negative", False)]
)
def test_a_positive_point_at_the_origin_is_learnt_only_if_zero_is_positive(at_zero, converges):
    assert ml.perceptron_converges([0], [1], [1], at_zero=at_zero) is converges
