import math

import numpy as np
import pytest

import mlcore as ml
from tests.mlcore.support import (
    agree,
)

WORKED = [
    (lambda: ml.gini([40, 40]), 0.5),
    (lambda: ml.information_gain([[50, 0], [0, 50]]), 1),
    (lambda: ml.precision(tp=80, fp=20), 0.8),
    (lambda: ml.recall(tp=80, fn=40), 2 / 3),
    (lambda: ml.f1(tp=80, fp=20, fn=40), 8 / 11),
    (lambda: ml.f1_from_rates(precision=1, recall=0.1), 2 / 11),
    (lambda: [ml.naive_bayes_parameters(2, [2] * K) for K in (1, 5, 30)], [3, 11, 61]),
    (lambda: [ml.full_joint_parameters(1, [2] * K) for K in (1, 5, 10)], [1, 31, 1023]),
    (lambda: ml.posterior([0.5, 0.5], [0.2, 0.6]), [0.25, 0.75]),
    (lambda: ml.error_probability([0.5, 0.5], [0.2, 0.6]), 0.25),
    (lambda: ml.odds_ratio(math.log(2)), 2),
    (lambda: ml.absolute_error_plus_l2([3, 1], 5, [1, 2], 0.5), 2.5),
    (lambda: ml.relu_gradients([3, 2], [[[1, 1]], [[5]]])[0][0][0], 15),
    (lambda: ml.relu_gradients([3, 2], [[[1, -2]], [[5]]])[0][0][0], 0),
    (lambda: ml.logit_gradient(1, math.log(4)), 0.8 - 1),
    (lambda: ml.pr_baseline([1, 0, 0, 0, 0]), 0.2),
    (lambda: ml.average_precision([1, 0, 0, 0, 0], [0.3] * 5), 0.2),
    (lambda: ml.roc_auc([1, 0, 0, 0, 0], [0.3] * 5), 0.5),
    (lambda: ml.squared_distance(*(ml.one_hot(c, ["a", "b", "c"]) for c in "ac")), 2),
]


@pytest.mark.parametrize(("work", "expected"), WORKED)
def test_the_worked_value_holds(work, expected):
    agree(work(), expected, 1e-12)


def test_what_cancels_on_paper_is_exactly_zero():
    assert ml.linear_score([1, 1], [0.1, 0.2], -0.3) == 0
    assert ml.linear_score([[1, 1]], [0.1, 0.2], -0.3)[0] == 0
    assert ml.relu_gradients([1, 1, 1], [[[0.1, 0.2, -0.3]], [[5]]])[0].tolist() == [[0, 0, 0]]
    assert ml.information_gain([[1, 2], [2, 4], [7, 14]]) == 0
    assert ml.variance([0.1, 0.1, 0.1], ddof=0) == 0
    assert ml.top_gap([0.1 + 0.2, 0.3]) == 0
    assert ml.tree_predict([0, 0.3, "left", "right"], 0.1 + 0.2) == "left"
    assert ml.components_needed([0.7, 0.1, 0.1, 0.1], 0.8) == 2
    assert ml.knn_has_tie([0.1, 0.5], ["a", "b"], 0.3, 1)


def test_zero_is_never_negative():
    assert math.copysign(1, ml.entropy([5, 0])) == 1
    assert not np.signbit(ml.boundary_line([0, 1], 0)).any()


def test_extreme_values_keep_their_accuracy():
    assert ml.sigmoid([-1000, 1000]).tolist() == [0, 1]
    agree(ml.softmax([1000, 1000]), [0.5, 0.5])
    agree(ml.logistic_loss([1000], [0], 1), 1000)
    agree(ml.posterior([0.5, 0.5], [[1e-3] * 500 + [0.1], [1e-3] * 500 + [0.3]]), [0.25, 0.75])
    agree(ml.least_squares([1e9 + 1, 1e9 + 2, 1e9 + 3], [1, 3, 5])[1], 2)
    assert ml.error_probability([0.5, 0.5], [1, 1e-30]) == pytest.approx(1e-30, abs=0)
