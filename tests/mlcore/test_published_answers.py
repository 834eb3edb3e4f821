import json
from pathlib import Path

import numpy as np
import pytest

import mlcore as ml

LINES = Path(__file__).with_name("published-answers.jsonl").read_text().splitlines()
OUTSIDE_THE_SYLLABUS = {"bootstrap", "bagging"}
CASES = [case for case in map(json.loads, LINES) if case["topic"] not in OUTSIDE_THE_SYLLABUS]


def fisher_equation(S_B, S_W):
    u = ml.fisher_eigenvector(S_B, S_W)
    J, S_B, S_W = ml.fisher_ratio(u, S_B, S_W), np.array(S_B), np.array(S_W)
    sides = {
        "inv(S_W) S_B u = J u": (np.linalg.inv(S_W) @ S_B @ u, J * u),
        "S_W u = J S_B u": (S_W @ u, J * S_B @ u),
        "S_B S_W u = J u": (S_B @ S_W @ u, J * u),
    }
    return [equation for equation, pair in sides.items() if np.allclose(*pair)]


def single_linkage(D):
    merges = ml.linkage_merges(D, "single")
    return [[[i + 1 for i in c] for c in ml.cut_into_clusters(merges, k)] for k in (3, 2)]


def linkage_rules(points):
    names = {9: "min", 12: "max"}
    last = {m: ml.linkage_merges(ml.distance_matrix(points), m)[-1] for m in ("single", "complete")}
    return {method: names[merge[2]] for method, merge in last.items()}


def perceptron_raises_score(w, b, x, y):
    *new_w, new_b = ml.perceptron_step(x, y, [*w, b], at_zero="negative")
    return ml.linear_score(x, new_w, new_b) > ml.linear_score(x, w, b)


def nearest_mean(red, green):
    points = [[0, 0], [5, -1], [-3, 7], [2, 2]]
    direct = [ml.squared_distance(x, red) - ml.squared_distance(x, green) for x in points]
    scores = ml.nearest_mean_score(points, red, green)
    return {"affine": direct == scores.tolist(), "origin": "green" if scores[0] > 0 else "red"}


def top_projection(base, dimensions):
    axes = np.diag(np.sqrt([dimensions * float(base) ** (1 - i) for i in range(dimensions)]))
    X = np.vstack([axes, -axes])
    return np.mean(ml.pca_score(X, ml.centroid(X), ml.principal_direction(X)) ** 2)


def component_angle(dimensions, kept):
    X = np.random.default_rng(0).normal(size=(150, dimensions))
    return ml.angle_between(ml.principal_direction(X), ml.principal_direction(X, kept - 1))


def tennis_gain(columns, rows, attribute):
    values, play = ml.column_of(rows, columns.index(attribute)), ml.column_of(rows, 4)
    return ml.information_gain(ml.split_counts(values, play))


def tennis(function, columns, rows, query, smoothing):
    return function([row[:-1] for row in rows], ml.column_of(rows, 4), query, alpha=smoothing)


def multinomial(docs, labels, query, alpha):
    counts, bag = ml.class_word_counts(docs, labels), ml.bag_of_words(query, ml.vocabulary_of(docs))
    return ml.multinomial_scores(ml.class_priors(labels), counts, bag, alpha=alpha)


def mazur(function, x, target, W1, b1, W2, b2, activation, **_):
    return function(x, target, [W1, W2], biases=[b1, b2], hidden=activation, output=activation)


def mazur_step(**given):
    gradients = mazur(ml.backprop_gradients, **given)
    return np.ravel(ml.gradient_step([given["W1"], given["W2"]], gradients, given["rate"]))


SOLVERS = {
    "gate24-17": lambda X, y: [i + 1 for i in ml.support_vectors(X, y)],
    "gate24-19": lambda members, candidates: [
        c for c in candidates if ml.in_convex_hull(c, members)
    ],
    "gate24-22": fisher_equation,
    "gate24-27": ml.z_score,
    "gate24-33": lambda value: ml.sigmoid_slope_at_value(value),
    "gate24-42": single_linkage,
    "gate24-53": lambda sets: [not ml.hulls_meet(s["pos"], s["neg"]) for s in sets],
    "gate24-58": lambda **given: ml.posterior(**given)[0],
    "gate25-22": perceptron_raises_score,
    "gate25-30": linkage_rules,
    "gate25-55": nearest_mean,
    "gate25-60": top_projection,
    "gate26-11": component_angle,
    "gate26-12": lambda samples, test: ml.leave_one_out_splits(samples, test=test),
    "gate26-29": lambda w, x, rate: ml.gradient_step(w, ml.polynomial_slope([x, 0], w), rate),
    "gate26-56": lambda sizes: ml.network_parameters(sizes, biases=False),
    "mitchell-entropy": ml.entropy,
    "mitchell-gain-outlook": tennis_gain,
    "mitchell-gain-wind": tennis_gain,
    "mitchell-gain-temperature": tennis_gain,
    "mitchell-nb-scores": lambda **given: tennis(ml.nb_scores, **given),
    "mitchell-nb-posterior": lambda **given: tennis(ml.nb_posterior, **given)[0],
    "iir-multinomial": multinomial,
    "iir-micro-macro": lambda tp, fp, **_: {
        "macro": ml.macro_precision(tp=tp, fp=fp),
        "micro": ml.micro_precision(tp=tp, fp=fp),
    },
    "iir-svm": lambda X, y: {"w": ml.svm_weights(X, y), "b": ml.svm_bias(X, y)},
    "fawcett-points": lambda **given: dict(
        zip(["fpr", "tpr"], ml.roc_points(**given).T, strict=True)
    ),
    "sklearn-ap": ml.average_precision,
    "tan-entropy": lambda nodes: list(map(ml.entropy, nodes)),
    "tan-split-gender": ml.weighted_gini,
    "islr-2.7": lambda **given: [ml.knn_predict(**given, k=k) for k in (1, 3)],
    "islr-4.6b": lambda b, w, x2, p: ml.solve_for_feature([0, x2], w, b, 0, score=ml.logit(p)),
    "islr-4.9": lambda odds, p: [ml.probability_from_odds(odds), ml.odds(p)],
    "mazur-loss": lambda **given: mazur(ml.network_loss, **given),
    "mazur-step": mazur_step,
    "smith-pca": lambda X: ml.principal_variances(X, ddof=1),
    "fisher-direction": lambda a, b: ml.fisher_direction(a, b),
}


def matches(actual, expected, tolerance):
    if isinstance(expected, dict):
        return all(matches(actual[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, list):
        return all(matches(a, e, tolerance) for a, e in zip(actual, expected, strict=True))
    if isinstance(expected, (str, bool)):
        return actual == expected
    return abs(actual - expected) <= tolerance + 1e-12 * abs(expected)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_published_answer_is_reproduced(case):
    answer = SOLVERS[case["id"]](**case["given"])
    assert matches(answer, case["answer"], case["tolerance"]), (answer, case["source"])
