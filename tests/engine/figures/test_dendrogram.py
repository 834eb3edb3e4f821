import numpy as np
import pytest
from scipy.cluster import hierarchy

from quizbank.engine.figures import dendrogram
from tests.engine.figures.reading import Scales, elements, place, runs, words
from tests.engine.figures.samples import sample_calls

MERGES = [[0, 2, 1], [1, 3, 2.456], [4, 5, 6]]


def test_leaves_and_heights_agree_with_scipy():
    for (merges,), _ in sample_calls("dendrogram", 25):
        figure = dendrogram(merges)
        leaves = [text for text in elements(figure, "text") if text.text.isupper()]
        order = [ord(text.text) - ord("A") for text in sorted(leaves, key=place)]
        assert order == hierarchy.leaves_list(merges).tolist()
        brackets = [runs(path)[0] for path in elements(figure, "path", "stroke-accent")]
        heights = np.array([Scales(figure).data(bracket)[1, 1] for bracket in brackets])
        assert heights == pytest.approx(merges[:, 2], abs=0.03)


def test_heights_are_described_as_they_are_written():
    figure = dendrogram(MERGES, cut=4)
    assert "2.46" in words(figure)
    assert figure.description == (
        "Dendrogram of A, C, B, D. A joins C at height 1. B joins D at height 2.46. "
        "(A, C) joins (B, D) at height 6. Cut at 4."
    )
    assert "2.46" not in words(dendrogram(MERGES, heights=False))


@pytest.mark.parametrize(
    ("merges", "message"),
    [
        ([[0, 1, 1], [0, 2, 2]], "Cluster 0 is merged twice"),
        ([[0, 3, 1], [1, 2, 2]], "from 0 to 2"),
        ([[0, 1, -1]], "negative"),
        ([[0, 1, 1]] * 12, "1 to 11"),
    ],
)
def test_bad_merges_are_refused(merges, message):
    with pytest.raises(ValueError, match=message):
        dendrogram(merges)
