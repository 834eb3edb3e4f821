import numpy as np
import pytest
from scipy import stats
from scipy.spatial import distance
from sklearn import preprocessing
from sklearn.neighbors import KNeighborsClassifier

import mlcore as ml
from tests.mlcore.support import (
    agree,
)


@pytest.mark.parametrize(
    ("metric", "theirs", "function"),
    [
        ("euclidean", "euclidean", ml.euclidean_distance),
        ("squared", "sqeuclidean", ml.squared_distance),
        ("manhattan", "cityblock", ml.manhattan_distance),
        ("chebyshev", "chebyshev", lambda a, b: ml.distances_to([a], b, metric="chebyshev")[0]),
    ],
)
def test_distances_agree_with_scipy(rng, metric, theirs, function):
    X, others = rng.normal(size=(5, 3)), rng.normal(size=(2, 3))
    expected = distance.cdist(X, others, theirs)
    agree(ml.distance_matrix(X, others, metric=metric), expected)
    agree(ml.distances_to(X, others[1], metric=metric), expected[:, 1])
    agree(function(X[0], others[0]), expected[0, 0])


def test_angles_and_mismatches_agree_with_scipy(rng):
    a, b = rng.integers(1, 4, (2, 6))
    agree(ml.hamming_distance(a, b), 6 * distance.hamming(a, b))
    agree(ml.angle_between(a, -b), np.degrees(np.arccos(distance.cosine(a, b) - 1)))


def test_shares_of_a_cube_agree_with_sampling(rng):
    X = rng.random((40_000, 3))
    from_centre = abs(X - 0.5).max(axis=1)
    agree(ml.neighbourhood_share(0.7, 3), np.mean(from_centre < 0.35), 0.01)
    agree(ml.neighbourhood_edge(0.3, 3), 2 * np.quantile(from_centre, 0.3), 0.01)
    agree(ml.shell_share(0.1, 3), np.mean(from_centre > 0.4), 0.01)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_knn_agrees_with_scikit_learn(rng, metric):
    X, y = rng.normal(size=(15, 2)), rng.permutation(list("aab" * 5))
    query, model = rng.normal(size=2), KNeighborsClassifier(5, metric=metric).fit(X, y)
    given, options = (X, y, query, 5), {"metric": metric}
    agree(ml.nearest_neighbours(X, query, 5, **options), model.kneighbors([query])[1][0])
    assert ml.knn_predict(*given, **options) == model.predict([query])[0]
    assert not ml.knn_has_tie(*given, **options)
    assert not ml.knn_loo_has_tie(X, y, 5, **options)
    assert ml.knn_loo_predictions(X, y, 5, **options) == model.predict(None).tolist()
    agree(ml.knn_loo_error(X, y, 5, **options), np.mean(model.predict(None) != y))
    agree(ml.knn_votes(*given, **options) / 5, model.predict_proba([query])[0])
    votes = ml.knn_votes(*given, power=1, **options)
    agree(votes / votes.sum(), model.set_params(weights="distance").predict_proba([query])[0])


def test_scaling_agrees_with_scikit_learn(rng):
    X, new = rng.normal(size=(2, 6, 3))
    agree(ml.standardise(X, ddof=0), preprocessing.scale(X))
    agree(ml.standardise(X[:, 0], ddof=1), stats.zscore(X[:, 0], ddof=1))
    agree(ml.z_score(X[0, 0], mean=X[:, 0].mean(), sd=X[:, 0].std()), preprocessing.scale(X)[0, 0])
    agree(ml.min_max_scale(X), preprocessing.minmax_scale(X))
    agree(ml.min_max_scale(new, reference=X), preprocessing.MinMaxScaler().fit(X).transform(new))
    agree(
        [ml.one_hot("c", list("dcab"))], preprocessing.label_binarize(["c"], classes=list("dcab"))
    )
