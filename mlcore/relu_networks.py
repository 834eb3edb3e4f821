"""ReLU networks."""

import itertools
import math
from typing import Any

import numpy as np

from mlcore._arguments import Array, Matrix, Vector, at_most
from mlcore._guard import UndefinedError, public
from mlcore._layers import Biases, Layer, Weights, backward, forward, weight_gradients
from mlcore._numerics import elementwise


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
