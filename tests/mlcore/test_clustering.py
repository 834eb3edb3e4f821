from itertools import combinations

import numpy as np
import pytest
from scipy.cluster import hierarchy, vq
from scipy.spatial.distance import cdist, pdist, squareform

import mlcore as ml
from tests.mlcore.support import (
    agree,
    both_classes,
)


def groups(labels):
    return sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))


def test_kmeans_agrees_with_scipy(rng):
    X = rng.normal(size=(20, 2))
    start = X[:3]
    labels, distances = vq.vq(X, start)
    moved = vq.kmeans2(X, start, iter=1, minit="matrix")[0]
    assert ml.kmeans_is_clear(X, start)
    agree(ml.kmeans_assign(X, start), labels)
    agree(ml.kmeans_step(X, start), moved)
    agree(ml.kmeans_trace(X, start)[-1], vq.kmeans2(X, start, iter=50, minit="matrix")[0])
    agree(ml.kmeans_objective(X, start), distances @ distances)
    agree(ml.kmeans_objective(X, moved, assignment=labels), np.sum((X - moved[labels]) ** 2))
    agree(ml.within_cluster_sum_of_squares(X, labels), np.sum((X - moved[labels]) ** 2))


def test_a_tie_counts_only_in_the_steps_asked_about():
    X, start = [0, 2, 4, 6], [0, 2]  # the first step gives 0 and 4, and 2 is half-way
    assert ml.kmeans_is_clear(X, start, steps=1)
    assert not ml.kmeans_is_clear(X, start, steps=2)


def test_medoids_agree_with_scipys_distances(rng):
    X = rng.normal(size=(7, 2))
    D = cdist(X, X)
    costs = {pair: vq.vq(X, X[list(pair)])[1].sum() for pair in combinations(range(7), 2)}
    agree(ml.total_distances(D), D.sum(axis=0))
    assert ml.medoid(D) == D.sum(axis=0).argmin()
    agree(ml.kmedoids_cost(D, [4, 1]), costs[1, 4])
    agree(ml.kmedoids_assign(D, [4, 1]), vq.vq(X, X[[4, 1]])[0])


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_linkage_agrees_with_scipy(rng, method):
    distances = pdist(rng.normal(size=(8, 2)))
    D, Z = squareform(distances), hierarchy.linkage(distances, method)
    merges = ml.linkage_merges(D, method)
    members = [sorted(node.pre_order()) for node in hierarchy.to_tree(Z, rd=True)[1]]
    agree(merges, Z[:, :3])
    assert not ml.linkage_has_tie(D, method)
    assert ml.merge_members(merges) == members
    agree(ml.cluster_distance(D, members[merges[-1][0]], members[merges[-1][1]], method), Z[-1, 2])
    for k in 1, 3, 8:
        assert ml.cut_into_clusters(merges, k) == groups(hierarchy.fcluster(Z, k, "maxclust"))
    assert ml.cut_at_height(merges, Z[3, 2]) == groups(hierarchy.fcluster(Z, Z[3, 2], "distance"))
    agree(
        [ml.cophenetic_distance(merges, *p) for p in combinations(range(8), 2)],
        hierarchy.cophenet(Z),
    )
    assert ml.candidate_merges(8) == len(distances)


def test_tied_merges_go_in_the_stated_order():
    assert ml.linkage_merges(ml.distance_matrix([0, 1, 2]), "complete") == [[0, 1, 1], [2, 3, 2]]


def test_a_top_down_split_parts_two_distant_groups(rng):
    labels = both_classes(rng, 8)
    X = rng.random((8, 2)) + 10 * labels[:, None]
    assert sorted(ml.divisive_split(cdist(X, X))) == groups(labels)
    assert ml.two_way_splits(6) == sum(0 < sum(sides) < 6 for sides in np.ndindex(*[2] * 6)) // 2


def test_kmeans_measures_by_the_metric_that_it_is_given():
    # The origin is 2.83 and 3 from the centres in a straight line, but 4 and 3 along the axes.
    X, centres = [[0, 0], [2, 2], [3, 0]], [[2, 2], [3, 0]]
    assert ml.kmeans_assign(X, centres) == [0, 0, 1]
    assert ml.kmeans_assign(X, centres, metric="manhattan") == [1, 0, 1]
    agree(ml.kmeans_step(X, centres, metric="manhattan"), [[2, 2], [1.5, 0]])
    agree(ml.kmeans_trace(X, centres, metric="manhattan")[-1], [[2, 2], [1.5, 0]])
