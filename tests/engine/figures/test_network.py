from itertools import pairwise
from math import dist

import numpy as np
import pytest

from quizbank.engine.figures import network
from tests.engine.figures.reading import elements, place, place_of, runs, words
from tests.engine.figures.samples import sample_calls

LAYERS = [[[1, -2], [-1, 2]], [[4, 5]]]


def edge_under(figure, word, names):
    """The pairs of units whose edge passes through or close by a label."""
    spot = np.array(place_of(figure, word))
    units = {place(text): text.text for text in elements(figure, "text") if text.text in names}
    found = []
    for path in elements(figure, "path"):
        for ends in runs(path):
            along = np.linspace(*ends, 400)
            if np.linalg.norm(along - spot, axis=1).min() < 8:
                found.append(tuple(units[min(units, key=lambda at: dist(at, e))] for e in ends))
    return found


@pytest.mark.parametrize("sizes", [(2, 2, 1), (3, 3, 1), (2, 3, 2), (3, 2, 1), (2, 2, 2, 1)])
def test_each_weight_sits_on_its_own_edge_and_no_other(sizes):
    names = [[f"{'abcd'[depth]}{row}" for row in range(size)] for depth, size in enumerate(sizes)]
    count = iter(range(11, 99))
    layers = [[[next(count) for _ in before] for _ in after] for before, after in pairwise(names)]
    figure = network([1] * sizes[0], layers, names=names)
    every_name = {name for column in names for name in column}
    for depth, matrix in enumerate(layers):
        for (row, column), weight in np.ndenumerate(matrix):
            expected = names[depth][column], names[depth + 1][row]
            assert edge_under(figure, str(weight), every_name) == [expected]


def test_the_description_holds_every_given_number():
    assert network([3, 1], LAYERS, biases=[[0, 1], 2]).description == (
        "A network with layers of 2, 2, 1 units. Inputs: x₁ = 3, x₂ = 1. "
        "Hidden unit h₁ has weight 1 from x₁, weight −2 from x₂, bias 0. "
        "Hidden unit h₂ has weight −1 from x₁, weight 2 from x₂, bias 1. "
        "Output y has weight 4 from h₁, weight 5 from h₂, bias 2."
    )


def test_a_question_does_not_show_which_units_are_active():
    first_on, second_on = network([3, 1], LAYERS).svg, network([1, 1], LAYERS).svg
    assert first_on.replace("x₁ = 3", "x₁ = 1") == second_on


def test_hidden_weights_leave_no_trace():
    other = [[[7, 7], [8, -100]], [[0, 1]]]
    assert network([3, 1], LAYERS, weights=False) == network([3, 1], other, weights=False)


def test_a_solution_shows_what_numpy_computes():
    for (x, layers), options in sample_calls("network", 40):
        biases, values = options.get("biases"), []
        signal = np.array(x)
        for depth, matrix in enumerate(layers):
            signal = matrix @ signal + (biases[depth] if biases else 0)
            signal = np.maximum(signal, 0) if depth < len(layers) - 1 else signal
            values.extend(signal)
        captions = words(network(x, layers, biases=biases, active=True))
        shown = [word.split(" = ")[1] for word in captions if " = " in word][len(x) :]
        assert [float(n.replace("−", "-")) for n in shown] == pytest.approx(values, abs=1e-4)


def marked_edges(figure):
    return sum(len(runs(path)) for path in elements(figure, "path", "stroke-accent"))


def test_only_whole_active_paths_are_marked():
    assert marked_edges(network([3, 1], LAYERS, active=True)) == 3
    assert marked_edges(network([2, 1], LAYERS, active=True)) == 0  # both pre-activations are 0
    assert marked_edges(network([1], [[[1]], [[-1]], [[1]]], active=True)) == 0
    dead_end = [[[1], [1]], [[1, 0]]]
    assert marked_edges(network([1], dead_end, active=True, zeros=False)) == 2


def test_inputs_and_weights_can_be_symbols():
    figure = network(["u", "v"], [[["a", "b"]], [["?"]]])
    assert sorted(words(figure)) == ["?", "a", "b", "h₁", "u", "v", "y"]


def test_a_network_too_dense_for_weights_can_be_drawn_without():
    layers = [np.ones((6, 6)), np.ones((6, 6))]
    with pytest.raises(ValueError, match="weights=false"):
        network([1] * 6, layers)
    assert len(elements(network([1] * 6, layers, weights=False), "circle")) == 18


def test_a_matrix_of_the_wrong_shape_is_named():
    with pytest.raises(ValueError, match=r"row of layers\[1\].* 2 entries, not 1"):
        network([3, 1], [LAYERS[0], [[4], [5]]])


def test_the_text_false_does_not_turn_the_solution_on():
    with pytest.raises(ValueError, match="active must be true or false"):
        network([3, 1], LAYERS, active="false")
