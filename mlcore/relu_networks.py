"""ReLU networks."""

import itertools
import math
from typing import Any

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    at_most,
    features_of,
    items,
    matrix,
    numbers,
    same_length,
)
from mlcore._guard import UndefinedError, public
from mlcore._layers import ACTIVATIONS, Biases, Layer, Weights, backward, forward, weight_gradients
from mlcore._numerics import elementwise, product

MOST_PATHS = 1000


def _single_output(x: Vector, weights: Weights, biases: Biases) -> list[Layer]:
    layers = forward(x, weights, biases)
    if len(layers[-1].z) != 1:
        raise UndefinedError(f"the network must have one output, not {len(layers[-1].z)}")
    return layers


@public
def relu_forward(x: Vector, weights: Weights, *, biases: Biases = None) -> Array:
    """The outputs of a network with a ReLU after every layer but the last.

    `weights` is one (outputs × inputs) matrix a layer. `biases` is one vector a layer, or one
    number that the layer's units share.

    >>> relu_forward([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])
    array([6.])
    """
    return np.array(forward(x, weights, biases)[-1].a)


@public
def relu_gradients(x: Vector, weights: Weights, *, biases: Biases = None) -> list[Array]:
    """Derivatives of a ReLU network's single output by every weight, shaped like `weights`.

    ∂y/∂Wᵢⱼ = δᵢ · (input j of that layer), with ReLU′(0) = 0.

    >>> relu_gradients([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])[0]
    array([[2., 4.],
           [0., 0.]])
    """
    layers = _single_output(x, weights, biases)
    return weight_gradients(layers, backward(layers, [1.0]))


@public
def relu(z: float | Vector | Matrix) -> Any:
    """The rectifier of a number, or of each entry of a list.

    max(z, 0).

    >>> relu([-2, 3])
    array([0., 3.])
    """
    return elementwise(ACTIVATIONS["relu"].value, z, "z")


@public
def relu_derivative(z: float | Vector | Matrix) -> Any:
    """The slope of the rectifier at a number, or at each entry of a list.

    1 when z > 0, else 0, so ReLU′(0) = 0.

    >>> relu_derivative([-2, 0, 3])
    array([0., 0., 1.])
    """
    return elementwise(ACTIVATIONS["relu"].slope, z, "z")


def _active(layers: list[Layer]) -> list[list[int]]:
    return [[i for i, z in enumerate(layer.z) if z > 0] for layer in layers[:-1]]


@public
def active_units(x: Vector, weights: Weights, *, biases: Biases = None) -> list[list[int]]:
    """For each hidden layer, the places, from 0, of the units whose pre-activation is above 0.

    >>> active_units([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])
    [[0]]
    """
    return _active(forward(x, weights, biases))


@public
def is_at_a_kink(x: Vector, weights: Weights, *, biases: Biases = None) -> bool:
    """Whether some hidden pre-activation is exactly 0, so that gradients depend on a convention.

    >>> is_at_a_kink([1, 1], [[[1, 1], [1, -1]], [[2, 5]]])
    True
    """
    return any(0 in layer.z for layer in forward(x, weights, biases)[:-1])


@public
def relu_bias_gradients(x: Vector, weights: Weights, *, biases: Biases = None) -> list[Array]:
    """Derivatives of the single output by every bias, one vector a layer.

    They equal the derivatives by the pre-activations, δ, with ReLU′(0) = 0.

    >>> relu_bias_gradients([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])[0]
    array([2., 0.])
    """
    return [np.array(delta) for delta in backward(_single_output(x, weights, biases), [1.0])]


@public
def relu_input_gradient(x: Vector, weights: Weights, *, biases: Biases = None) -> Array:
    """Derivatives of the single output by the inputs: the slope of the affine piece that x is on.

    For each input, the sum of `path_weights` over its active paths.

    >>> relu_input_gradient([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])
    array([2., 2.])
    """
    layers = _single_output(x, weights, biases)
    return np.array(layers[0].back(backward(layers, [1.0])[0]))


def _paths(layers: list[Layer]) -> list[tuple[int, ...]]:
    units: list[Any] = [range(len(layers[0].inputs)), *_active(layers), range(len(layers[-1].z))]
    at_most(math.prod(map(len, units)), MOST_PATHS, "active paths")
    return list(itertools.product(*units))


@public
def active_paths(x: Vector, weights: Weights, *, biases: Biases = None) -> list[list[int]]:
    """Every path from an input to an output through active units only, in ascending order.

    A path lists one place a layer, from 0: [input, hidden unit, …, output]. A weight of 0 still
    makes a path. At most 1,000 paths.

    >>> active_paths([1, 2], [[[1, 1], [1, -1]], [[2, 5]]])
    [[0, 0, 0], [1, 0, 0]]
    """
    return [list(path) for path in _paths(forward(x, weights, biases))]


@public
def path_weights(x: Vector, weights: Weights, *, biases: Biases = None) -> list[float]:
    """The product of the weights along each of `active_paths`.

    >>> path_weights([1, 2], [[[1, 3], [1, -1]], [[2, 5]]])
    [2.0, 6.0]
    """
    layers = forward(x, weights, biases)
    return [
        math.prod(layer.W[path[k + 1]][path[k]] for k, layer in enumerate(layers))
        for path in _paths(layers)
    ]


@public
def path_contributions(x: Vector, weights: Weights) -> list[float]:
    """Each active path's input times its weights. With no biases, they sum to the output.

    >>> path_contributions([1, 2], [[[1, 3], [1, -1]], [[2, 5]]])
    [2.0, 12.0]
    """
    paths = zip(active_paths(x, weights), path_weights(x, weights), strict=True)
    return [float(x[path[0]]) * weight for path, weight in paths]


@public
def scale_layers(weights: Weights, factors: Vector) -> list[Array]:
    """The weights with each layer multiplied by its own factor.

    With no biases and positive factors, the output is multiplied by their product.

    >>> scale_layers([[[1, 2]], [[3]]], [2, 0.5])
    [array([[2., 4.]]), array([[1.5]])]
    """
    layers, scales = items(weights, "weights"), numbers(factors, "factors")
    same_length(layers, scales, "weights and factors")
    return [matrix(W, "a layer's weights") * c for W, c in zip(layers, scales, strict=True)]


@public
def collapse_layers(weights: Weights) -> Array:
    """The one matrix that the layers amount to with no activation between them.

    W_L ⋯ W₂W₁. At most 200 inputs.

    >>> collapse_layers([[[1, 1], [1, -1]], [[2, 5]]])
    array([[ 7., -3.]])
    """
    first, *later = (features_of(W, "a layer's weights") for W in items(weights, "weights"))
    for W in later:
        same_length(W[0], first, "a layer's rows and the outputs of the layer before")
        first = product(W, first)
    return first
