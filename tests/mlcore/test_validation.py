import numpy as np
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, RepeatedKFold, cross_val_predict

import mlcore as ml
from tests.mlcore.support import (
    agree,
)


def test_folds_agree_with_scikit_learn(rng):
    n, k = int(rng.integers(9, 20)), int(rng.integers(2, 5))
    X, y = rng.normal(size=(n, 2)), rng.normal(size=n)
    trained, held_out = zip(*KFold(k).split(X), strict=True)
    sizes, wrong = list(map(len, held_out)), [y[fold] > 0 for fold in held_out]
    assert ml.fold_sizes(n, k) == sizes
    assert ml.training_sizes(n, k) == list(map(len, trained))
    assert ml.leave_one_out_splits(n, test=3) == LeaveOneOut().get_n_splits(X[3:])
    splits = RepeatedKFold(n_splits=k, n_repeats=3).get_n_splits()
    assert ml.cross_validation_fits(k, settings=4, repeats=3, refit=True) == 4 * splits + 1
    agree(ml.mean_fold_error(list(map(sum, wrong)), sizes), np.mean(list(map(np.mean, wrong))))
    agree(ml.pooled_fold_error(list(map(sum, wrong)), sizes), np.mean(y > 0))
    agree(ml.held_out_means(y, k), cross_val_predict(DummyRegressor(), X, y, cv=k))
    for intercept in True, False:
        expected = cross_val_predict(LinearRegression(fit_intercept=intercept), X, y, cv=k)
        agree(ml.held_out_least_squares(X, y, k, intercept=intercept), expected)


@pytest.mark.parametrize("counts", [[4, 4], [5, 2], [4, 3], [2, 4, 4], [5, 3, 2]])
def test_the_majority_rules_leave_one_out_error_agrees_with_scikit_learn(counts):
    y = np.repeat(range(len(counts)), counts)
    predicted = cross_val_predict(DummyClassifier(), y[:, None], y, cv=LeaveOneOut())
    # There, a tie goes to the first class, which in [4, 3] is the one left out.
    agree(ml.majority_loo_error(counts, tie_error=0), np.mean(predicted != y))


def test_bias_variance_and_noise_add_up_to_the_squared_error(rng):
    predictions, truth = rng.normal(size=6), rng.normal()
    bias, spread = ml.prediction_bias(predictions, truth), ml.prediction_variance(predictions)
    errors = np.subtract.outer(predictions, [truth - 0.5, truth + 0.5])
    agree([bias, spread], [errors.mean(), predictions.var()])
    agree(ml.expected_squared_error(bias=bias, variance=spread, noise=0.25), np.mean(errors**2))
