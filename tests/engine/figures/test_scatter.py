import random
from math import dist

import numpy as np
import pytest

from quizbank.engine.figures import scatter
from tests.engine.figures.reading import Scales, elements, place, runs, words
from tests.engine.figures.samples import lattice

POINTS, LABELS = [[1, 1], [0, 2], [3, 3], [5, 2]], [-1, -1, 1, 1]


def drawn(figure, painted, index=0):
    """The points of the first path with this class, in the data's coordinates."""
    path = elements(figure, "path", painted)[index]
    return Scales(figure).data([point for run in runs(path) for point in run])


@pytest.mark.parametrize("seed", range(20))
def test_points_read_back_from_the_axes_which_have_equal_scales(seed):
    rng = random.Random(seed)
    unit = rng.choice([0.01, 0.5, 1, 1, 25])
    points = unit * np.array(lattice(rng, 8, rng.randint(-10, 0), rng.randint(3, 10)))
    figure = scatter(points)
    assert drawn(figure, "fill-accent") == pytest.approx(
        np.array(sorted(points.tolist())), abs=unit / 40
    )
    scales = Scales(figure)
    assert scales.x[0] == pytest.approx(-scales.y[0], rel=0.01)


def test_classes_differ_in_shape():
    figure = scatter(POINTS, ["A", "B", "C", "D"])
    colours = ("fill-accent", "stroke-orange", "fill-green", "stroke-purple")
    shapes = {elements(figure, "path", each)[0].get("d").partition("m")[2] for each in colours}
    assert len(shapes) == 4


@pytest.mark.parametrize(("w", "b"), [([0.5, 0.5], -2), ([2, 0], -3), ([0, -1], 9), ([1, -3], 0)])
def test_the_boundary_and_margins_lie_where_the_score_is_0_and_1(w, b):
    figure = scatter(POINTS, LABELS, w=w, b=b, margins=True, shade=True)
    for index, score in enumerate([0, 1, -1]):
        assert drawn(figure, "stroke-ink", index) @ w + b == pytest.approx([score] * 2, abs=0.02)
    scores = drawn(figure, "fill-tint") @ w + b
    assert scores.min() == pytest.approx(0, abs=0.02)
    assert scores.max() > 1


def test_the_description_gives_the_picture_but_not_the_weights():
    figure = scatter(POINTS, LABELS, w=[0.5, 0.5], b=-2, support=[2, 0], query=[2, 3])
    assert figure.description == (
        "Scatter plot. Across: x₁ from −1 to 6. Up: x₂ from 0 to 4. "
        "Class −1 (circles): (0, 2), (1, 1). Class +1 (squares): (3, 3), (5, 2). "
        "Support vectors (ring): (1, 1), (3, 3). Query (star): (2, 3). "
        "Boundary line through (0, 4) and (4, 0)."
    )
    assert figure == scatter(POINTS, LABELS, w=[-4, -4], b=16, support=[2, 0], query=[2, 3])


def test_the_order_of_the_points_leaves_no_trace():
    names = ["P", "Q", "R", "S"]
    backwards = scatter(POINTS[::-1], LABELS[::-1], names=names[::-1])
    assert scatter(POINTS, LABELS, names=names) == backwards


@pytest.mark.parametrize("seed", range(20))
def test_each_name_is_nearest_to_its_own_point(seed):
    points = [divmod(cell, 9) for cell in random.Random(seed).sample(range(81), 10)]
    figure = scatter(points, names=list("ABCDEFGHIJ"))
    scales = Scales(figure)
    for text in elements(figure, "text", "fill-ink"):
        if text.text in "ABCDEFGHIJ":
            (spot,) = scales.data([place(text)])
            assert min(points, key=lambda at: dist(at, spot)) == points[ord(text.text) - ord("A")]


def test_points_in_one_place_are_counted_or_named_together():
    assert "×3" in words(scatter([[1, 1], [1, 1], [1, 1], [2, 2]]))
    assert "A, B" in words(scatter([[1, 1], [1, 1]], names=["A", "B"]))


def test_a_hull_leaves_out_inner_points():
    figure = scatter([[0, 0], [4, 0], [1, 1], [0, 4]], hulls=True)
    corners = drawn(figure, "stroke-accent").round(1).tolist()
    assert sorted(corners) == [[0, 0], [0, 4], [4, 0]]


def test_cuts_and_arrows_are_drawn_and_described():
    figure = scatter(POINTS, cuts=[[0, 2], [1, 2.5, 2, 99]], arrows=[[1, 3]], arrow_names=["u"])
    assert drawn(figure, "stroke-ink", 0)[:, 0] == pytest.approx([2, 2], abs=0.01)
    assert drawn(figure, "stroke-ink", 1).ravel() == pytest.approx([2, 2.5, 6, 2.5], abs=0.01)
    assert drawn(figure, "fill-ink")[0] == pytest.approx([1, 3], abs=0.01)
    assert figure.description.endswith(
        "A vertical cut is at 2. A horizontal cut joins (2, 2.5) and (6, 2.5). "
        "Arrow u runs from (0, 0) to (1, 3)."
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": [1, 2]}, "one a point"),
        ({"w": [0, 0]}, "no boundary"),
        ({"margins": True}, "give w"),
        ({"support": [4]}, "from 0 to 3"),
        ({"x_range": [3, 3]}, "low clearly below high"),
    ],
)
def test_a_bad_option_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        scatter(POINTS, **options)
