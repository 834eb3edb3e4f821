import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.metrics.cluster import contingency_matrix
from sklearn.tree import DecisionTreeClassifier

import mlcore as ml
from tests.mlcore.support import (
    agree,
)


def nested(fitted, node=0):
    t = fitted.tree_
    if t.children_left[node] < 0:
        return str(fitted.classes_[t.value[node].argmax()])
    sides = [nested(fitted, side[node]) for side in (t.children_left, t.children_right)]
    return [int(t.feature[node]), float(t.threshold[node]), *sides]


def fall_in_impurity(fitted):
    mass = fitted.tree_.impurity * fitted.tree_.n_node_samples / fitted.tree_.n_node_samples[0]
    return mass[0] - mass[1:].sum()


def test_entropy_and_gain_agree_with_scipy_and_scikit_learn(rng):
    values, labels = rng.choice(list("pqr"), 40), rng.choice(list("abc"), 40)
    children = ml.split_counts(values, labels)
    agree(children, contingency_matrix(values, labels))
    counts, sizes = np.unique(labels, return_counts=True)[1], children.sum(axis=1)
    bits = mutual_info_score(values, labels) / np.log(2)
    agree(ml.class_counts(labels), counts)
    agree(ml.entropy(counts, base=np.e), stats.entropy(counts))
    agree(ml.information_gain(children), bits)
    agree(ml.information_gain(children, base=np.e), mutual_info_score(values, labels))
    agree(ml.weighted_entropy(children), stats.entropy(counts, base=2) - bits)
    agree(ml.split_information(children), stats.entropy(sizes, base=2))
    each, after = stats.entropy(children, base=2, axis=1), stats.entropy(counts, base=2) - bits
    agree(ml.weighted_impurity(each, sizes), after)
    agree(ml.last_child_impurity(after, each[:-1], sizes), each[-1])
    agree(ml.gain_ratio(children), bits / stats.entropy(sizes, base=2))
    agree(ml.max_entropy(len(counts), base=10), stats.entropy(np.ones(len(counts)), base=10))


def test_the_best_attribute_has_the_most_mutual_information(rng):
    X, y = rng.choice(list("pqr"), (30, 4)), rng.choice(["no", "yes"], 30)
    bits = [mutual_info_score(column, y) / np.log(2) for column in X.T]
    agree(ml.attribute_gains(X, y, criterion="entropy"), bits)
    assert ml.best_attribute(X, y, criterion="entropy") == np.argmax(bits)
    agree(ml.top_gap(bits), np.diff(np.sort(bits))[-1])
    agree(ml.bottom_gap(bits), np.diff(np.sort(bits))[0])
    assert ml.column_of(X, 2) == X[:, 2].tolist()


def test_gini_agrees_with_a_fitted_stump(rng):
    x, y = rng.integers(0, 20, 41), rng.integers(0, 2, 41)
    stump = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y)
    children = ml.threshold_counts(x, y, stump.tree_.threshold[0])
    agree(ml.gini(np.bincount(y)), stump.tree_.impurity[0])
    agree(ml.gini_gain(children), fall_in_impurity(stump))
    agree(ml.weighted_gini(children), stump.tree_.impurity[0] - fall_in_impurity(stump))
    assert ml.majority_label(y) == stats.mode(y).mode
    agree(ml.misclassification_impurity(np.bincount(y)), np.mean(y != stats.mode(y).mode))
    agree(ml.max_gini(5), DecisionTreeClassifier().fit(np.eye(5), range(5)).tree_.impurity[0])


def test_an_empty_child_has_no_weight():
    agree([ml.weighted_gini([[0, 0], [2, 2]]), ml.information_gain([[0, 0], [2, 2]])], [0.5, 0])


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_best_threshold_agrees_with_a_fitted_stump(rng, criterion):
    x, y = rng.integers(0, 15, 50), rng.choice(list("abc"), 50)
    stump = DecisionTreeClassifier(max_depth=1, criterion=criterion).fit(x[:, None], y)
    agree(ml.best_threshold(x, y, criterion=criterion), stump.tree_.threshold[0])
    agree(ml.threshold_gains(x, y, criterion=criterion).max(), fall_in_impurity(stump))
    agree(ml.candidate_thresholds(x), np.convolve(np.unique(x), [0.5, 0.5], "valid"))


def test_stump_errors_are_the_fewest_of_any_stump(rng):
    X, y = rng.integers(0, 6, (12, 2)), rng.integers(0, 2, 12)
    wrong = [np.sum((column <= t) != y) for column in X.T for t in range(6)]
    assert ml.stump_errors(X, y) == min(min(wrong), 12 - max(wrong))


def test_following_a_tree_agrees_with_scikit_learn(rng):
    X, y = rng.integers(0, 9, (40, 3)), rng.choice(list("abc"), 40)
    fitted = DecisionTreeClassifier(max_depth=4, random_state=0).fit(X, y)
    tree = nested(fitted)
    assert [ml.tree_predict(tree, x) for x in X] == fitted.predict(X).tolist()
    assert [len(ml.tree_path(tree, x)) + 1 for x in X] == fitted.decision_path(X).sum(1).A1.tolist()
    assert ml.tree_errors(tree, X, y) == np.sum(fitted.predict(X) != y)
    assert ml.tree_depth(tree) == fitted.get_depth()
    assert len(ml.tree_leaves(tree)) == fitted.get_n_leaves()


def test_a_grown_tree_predicts_as_scikit_learns_does(rng):
    X, y = rng.integers(0, 99, (90, 2)), rng.choice(list("abc"), 90)
    y[X[:, 0] > 60], y[X[:, 1] > 70] = "a", "b"
    fitted = DecisionTreeClassifier(max_depth=2, criterion="entropy", random_state=0).fit(X, y)
    tree = ml.grow_tree(X, y, criterion="entropy", max_depth=2)
    assert [ml.tree_predict(tree, x) for x in X] == fitted.predict(X).tolist()


def test_pruning_happens_at_the_alpha_that_scikit_learn_finds(rng):
    X, y = rng.normal(size=(30, 2)), rng.choice(list("ab"), 30)
    model = DecisionTreeClassifier(max_depth=1)
    path = model.cost_complexity_pruning_path(X, y)
    split, leaf = path.impurities
    alpha = ml.pruning_alpha(leaf_error=leaf, subtree_error=split, leaves=2)
    agree(alpha, path.ccp_alphas[1])
    agree(ml.cost_complexity(split, 2, alpha), leaf + path.ccp_alphas[1])


def test_pruning_leaves_the_original_tree_alone():
    tree = [0, 5, [1, 1, "a", [0, 2, "b", "a"]], "c"]
    assert ml.prune_tree(tree, ["left", "right"], "b") == [0, 5, [1, 1, "a", "b"], "c"]
    assert ml.prune_tree(tree, [], "a") == "a"
    assert tree == [0, 5, [1, 1, "a", [0, 2, "b", "a"]], "c"]
