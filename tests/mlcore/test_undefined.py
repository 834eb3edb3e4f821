import inspect
import math
import re

import numpy as np
import pytest

import mlcore as ml
from tests.mlcore.test_docstrings import FUNCTIONS, examples, is_plain

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1]

UNDEFINED = [
    (lambda: ml.gini([0, 0]), "all 0"),
    (lambda: ml.gini([3, -1]), "cannot be negative"),
    (lambda: ml.gini(["3", "1"]), "list of numbers"),
    (lambda: ml.entropy([1, 1], base=1), "above 1"),
    (lambda: ml.weighted_gini([[1, 2], [3]]), "same length"),
    (lambda: ml.gain_ratio([[2, 3], [0, 0]]), "one child"),
    (lambda: ml.precision(tp=0, fp=0), "tp + fp is 0"),
    (lambda: ml.recall(tp=-1, fn=3), "tp cannot be negative"),
    (lambda: ml.f1(tp=0, fp=0, fn=0), "tp + fp + fn is 0"),
    (lambda: ml.recall_from_f1(f1=0.9, precision=0.5), "no single rate"),
    (lambda: ml.macro_precision(tp=[0, 3], fp=[0, 1]), "precision is undefined"),
    (lambda: ml.confusion_counts(["spam"], ["ham"]), "mix words and numbers"),
    (lambda: ml.class_counts(["a", "b"], classes=["a"]), "every label"),
    (lambda: ml.roc_auc([1, 1], [0.2, 0.3]), "no label is negative"),
    (lambda: ml.average_precision([0, 0], [0.2, 0.3]), "no label is positive"),
    (lambda: ml.roc_auc([1, 2], [0.2, 0.3]), "0 or 1"),
    (lambda: ml.roc_auc([1, 0], [0.2]), "same length"),
    (lambda: ml.naive_bayes_parameters(2, [2.5]), "whole number"),
    (lambda: ml.last_child_impurity(0.1, [1], [5, 5]), "cannot be negative"),
    (lambda: ml.last_child_impurity(1, [1], [5, 0]), "is empty"),
    (lambda: ml.ridge_from_products([[1, 2], [2, 4]], [1, 2], 0), "singular"),
    (lambda: ml.posterior([0.5, 0.5], [0, 0]), "0/0"),
    (lambda: ml.posterior([0.5, 0.6], [1, 1]), "sum to 1"),
    (lambda: ml.joint_scores([1], [[1e-200, 1e-200]]), "too small"),
    (lambda: ml.gaussian_density(0, mean=0, variance=0), "above 0"),
    (lambda: ml.gaussian_boundaries([0.5, 0.5], [1, 1], [2, 2]), "identical"),
    (lambda: ml.odds(1), "infinite"),
    (lambda: ml.logit(0), "no finite"),
    (lambda: ml.odds_ratio(1000), "too large"),
    (lambda: ml.odds_ratio(-1000), "too small"),
    (lambda: ml.log_loss([1], [0]), "infinite"),
    (lambda: ml.ridge_weights([[1, 2], [2, 4]], [1, 2], 0), "singular"),
    (lambda: ml.ridge_weights([[0.1, 0.3], [0.2, 0.6]], [1, 2], 0), "singular"),
    (lambda: ml.ridge_penalty([1], -1), "lam cannot be negative"),
    (lambda: ml.least_squares([0.1, 0.1, 0.1], [1, 2, 3]), "singular"),
    (lambda: ml.r_squared([2, 2], [1, 3]), "constant"),
    (lambda: ml.relu_forward([1, 2], [[[1, 2, 3]]]), "3 columns but receives 2"),
    (lambda: ml.relu_gradients([1], [[[1], [2]]]), "one output"),
    (lambda: ml.relu_forward([1e99], [[[1e99]]] * 4), "too large"),
    (lambda: ml.network_loss([1], 1, [[[1]]], hidden="relu", loss="log"), 'output="sigmoid"'),
    (lambda: ml.linear_predict([1, 1], [1, -1]), "on the boundary"),
    (lambda: ml.svm_weights(*XOR), "not linearly separable"),
    (lambda: ml.svm_bias([-1, 1], [-1, 1], C=0.25), "every bias from -0.5 to 0.5"),
    (lambda: ml.svm_multipliers([[0, 0], [0, 1], [2, 0], [2, 1]], XOR[1]), "degenerate"),
    (lambda: ml.perceptron_epochs(*XOR, [0, 0, 0]), "not converged"),
    (lambda: ml.knn_predict([0, 2], ["a", "b"], 1, 1), "tie"),
    (lambda: ml.knn_predict([0, 3], ["a", "b"], 1, 2), "tie"),
    (lambda: ml.knn_votes([0, 3], ["a", "b"], 0, 1, power=1), "distance 0"),
    (lambda: ml.best_threshold([1, 2, 3], ["a", "b", "a"], criterion="gini"), "tie"),
    (lambda: ml.majority_label(["a", "b"]), "tied"),
    (lambda: ml.majority_loo_error([4, 3]), "tie"),
    (lambda: ml.tree_predict([2, 0, "a", "b"], [1, 1]), "x has 2 entries"),
    (lambda: ml.standardise([3, 3], ddof=0), "constant"),
    (lambda: ml.variance([3], ddof=1), "at least two"),
    (lambda: ml.eigenvector([[2, 0], [0, 2]]), "repeated"),
    (lambda: ml.eigenvalues([[1, 2], [3, 4]]), "symmetric"),
    (lambda: ml.variance_along([[1, 2], [2, 1]], [1, 0]), "negative eigenvalue"),
    (lambda: ml.fisher_direction([[0, 0], [1, 1]], [[2, 0], [3, 1]]), "singular"),
    (lambda: ml.kmeans_step([1, 3], [0, 2]), "equally near"),
    (lambda: ml.kmeans_step([1, 2], [0, 9]), "empty"),
    (lambda: ml.cut_into_clusters([[0, 1, 1], [2, 3, 1]], 2), "tie"),
    (lambda: ml.linkage_merges([[1, 2], [2, 1]], "single"), "diagonal"),
    (lambda: ml.cut_at_height([[0, 1, 1], [0, 2, 2]], 1), "not yet merged"),
]

TOO_LONG = [
    lambda: ml.svm_weights(range(41), [1, -1] * 20 + [1]),
    lambda: ml.svm_weights(range(22), [1, -1] * 11, C=1),
    lambda: ml.perceptron_trace(*XOR, [0, 0], epochs=10**9),
    lambda: ml.polynomial_descent([1, 0, 0], 1, 0.1, 10**9),
    lambda: ml.active_paths([1] * 9, [np.ones((9, 9))] * 9),
    lambda: ml.linkage_merges(ml.distance_matrix(range(41)), "single"),
    lambda: ml.distance_matrix(range(1000)),
    lambda: ml.covariance_matrix(np.ones((2, 5000)), ddof=0),
    lambda: ml.confusion_matrix(range(5000), range(5000)),
    lambda: ml.fold_sizes(10**12, 10**12),
    lambda: ml.multinomial_scores([1], [[1, 1]], [10**12, 0]),
    lambda: ml.nb_match_counts([[1] * 500], [0], [1] * 500, classes=range(5000)),
]


@pytest.mark.parametrize(("call", "cause"), UNDEFINED)
def test_an_undefined_case_names_its_cause(call, cause):
    with pytest.raises(ml.UndefinedError, match=re.escape(cause)):
        call()


@pytest.mark.parametrize("call", TOO_LONG)
def test_work_past_a_limit_is_refused(call):
    with pytest.raises(ml.UndefinedError, match=r"the limit is|at most"):
        call()


def test_a_tree_that_contains_itself_is_refused():
    tree = [0, 1, "a", "b"]
    tree[3] = tree
    with pytest.raises(ml.UndefinedError, match="255 nodes"):
        ml.tree_depth(tree)


def spoilt(value):
    """Ways in which an author could get one argument wrong."""
    yield from (None, "text", [], [[]], -1, 0, 2.5, 1e99, 10**400, math.nan, [math.inf], [1, [2]])
    yield from ([value], np.zeros((2, 2, 2)), np.array(["a", "b"]), np.zeros(0))
    if isinstance(value, list):
        yield from (value[:-1], value + value[-1:])
        yield from ([first, *value[1:]] for first in spoilt(value[0]))


def is_finite(value):
    if isinstance(value, list):
        return all(map(is_finite, value))
    return isinstance(value, (str, int)) or np.isfinite(value).all()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_spoilt_argument_gives_a_finite_value_or_a_clear_error(name):
    function, calls = getattr(ml, name), []

    def record(*args, **kwargs):
        calls.append(inspect.signature(function).bind(*args, **kwargs))
        return function(*args, **kwargs)

    eval(examples(name).examples[0].source, vars(ml) | {name: record})
    calls[0].apply_defaults()
    for argument, value in calls[0].arguments.items():
        for wrong in spoilt(value):
            try:
                result = function(**calls[0].arguments | {argument: wrong})
            except ml.UndefinedError:
                continue
            assert is_plain(result), (argument, wrong)
            assert is_finite(result), (argument, wrong)
