import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import mlcore
from quizbank.engine.figures import plot, pr_figure, roc_figure
from tests.engine.figures.reading import Scales, elements, runs, words

CURVE = [[0, 0], [0, 1 / 3], [0.25, 2 / 3], [1, 1]]


def stretches(figure, painted="stroke-accent"):
    return [Scales(figure).data(run) for run in runs(elements(figure, "path", painted)[0])]


def test_an_roc_curve_reads_back_from_a_grid_that_fits_it():
    figure = roc_figure(CURVE)
    assert stretches(figure)[0] == pytest.approx(np.array(CURVE), abs=0.002)
    assert {"1/3", "2/3", "0.25"} <= set(words(figure))


def test_curves_differ_by_dash():
    figure = roc_figure([CURVE] * 4, chance=False)
    curves = [path for path in elements(figure, "path") if path.get("stroke-width") == "2.25"]
    assert len({path.get("stroke-dasharray") for path in curves}) == 4


def test_the_description_lists_vertices_and_marks():
    assert roc_figure(CURVE, points=[[0.5, 1]], point_names=["P"]).description == (
        "ROC plot. Across: False positive rate from 0 to 1. Up: True positive rate from 0 to 1. "
        "The curve passes through (0, 0), (0, 0.3333), (0.25, 0.6667), (1, 1). "
        "Marked point P is at (0.5, 1). The chance line joins (0, 0) and (1, 1)."
    )


def test_the_area_under_steps_is_the_average_precision():
    labels, scores = [1, 0, 1, 1, 0, 0, 1], [7, 6, 5, 4, 3, 2, 1]
    figure = pr_figure(mlcore.pr_points(labels, scores), steps=True, shade=True)
    x, y = stretches(figure, "fill-tint")[0].T
    assert np.trapezoid(y, x) == pytest.approx(average_precision_score(labels, scores), abs=0.002)


@pytest.mark.parametrize("scale", [1e-5, 0.03, 1, 700, 1e7])
def test_a_plot_reads_back_at_any_scale(scale):
    x, y = np.array([-1, 0.5, 2, 3]), scale * np.array([4, -1, 0, 2.5])
    across, up = stretches(plot(x, y))[0].T
    assert across == pytest.approx(x, abs=0.01)
    assert up == pytest.approx(y, abs=scale / 100)


def test_a_level_curve_still_gets_axes():
    assert stretches(plot([0, 1], [5, 5]))[0][:, 1] == pytest.approx([5, 5], abs=0.01)


def test_a_range_cuts_the_curve_and_hides_what_lies_beyond():
    figure = plot([0, 1, 2], [0, 77, 0], y_range=[0, 7.7])
    ends = np.array(stretches(figure)).ravel()
    assert ends == pytest.approx([0, 0, 0.1, 7.7, 1.9, 7.7, 2, 0], abs=0.01)
    assert "77" not in figure.description


def test_a_smooth_curve_is_described_briefly_with_its_extremes():
    x = np.linspace(0, 10, 201)
    description = plot(x, (x - 3.1) ** 2).description
    assert "about (3.1, 0)" in description
    assert description.count("about") <= 15


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: roc_figure([[0, 0], [50, 100]]), "from 0 to 1"),
        (lambda: roc_figure([CURVE] * 5), "0 to 4"),
        (lambda: pr_figure(CURVE, chance=True), "share of positives"),
        (lambda: plot([1, 2, 3], [1, 2]), "one number for each x"),
        (lambda: plot([0, 1], [0, 1], points=[[0, 5]], y_range=[0, 1]), "outside"),
    ],
)
def test_bad_curves_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
