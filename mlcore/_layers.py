"""The forward and backward pass of a dense network, which the public functions report on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    is_list,
    items,
    number,
    numbers,
    one_of,
    rows_of,
    same_length,
)
from mlcore._guard import UndefinedError
from mlcore._numerics import affine
from mlcore.logistic import _sigmoid

Weights: TypeAlias = Sequence[Matrix] | Array
Biases: TypeAlias = Sequence[Vector | float] | Array | None


@dataclass(frozen=True)
class Activation:
    value: Callable[[float], float]
    slope: Callable[[float], float]


ACTIVATIONS = {
    "relu": Activation(lambda z: max(z, 0.0), lambda z: float(z > 0)),
    "sigmoid": Activation(_sigmoid, lambda z: _sigmoid(z) * _sigmoid(-z)),
    "tanh": Activation(
        lambda z: float(np.tanh(z)), lambda z: 4 * _sigmoid(2 * z) * _sigmoid(-2 * z)
    ),
    "linear": Activation(lambda z: z, lambda z: 1.0),
}


@dataclass(frozen=True)
class Layer:
    """One layer after the forward pass: a = activation(z), where z = W · inputs + bias."""

    W: list[list[float]]
    activation: Activation
    inputs: list[float]
    z: list[float]
    a: list[float]

    def back(self, delta: list[float]) -> list[float]:
        """Wᵀδ: from the derivatives by z to those by the inputs."""
        return [affine(column, delta) for column in zip(*self.W, strict=True)]

    def through_activation(self, by_a: list[float]) -> list[float]:
        return [g * self.activation.slope(z) for g, z in zip(by_a, self.z, strict=True)]


def forward(
    x: Vector, weights: Weights, biases: Biases, hidden: str = "relu", output: str = "linear"
) -> list[Layer]:
    matrices = [rows_of(W, "a layer's weights") for W in items(weights, "weights")]
    offsets = [0] * len(matrices) if biases is None else items(biases, "biases")
    same_length(matrices, offsets, "weights and biases")
    names = [one_of(hidden, "hidden", *ACTIVATIONS)] * (len(matrices) - 1)
    names.append(one_of(output, "output", *ACTIVATIONS))
    layers: list[Layer] = []
    inputs = numbers(x, "x")
    for W, bias, name in zip(matrices, offsets, names, strict=True):
        if len(W[0]) != len(inputs):
            raise UndefinedError(
                f"weights[{len(layers)}] has {len(W[0])} columns but receives {len(inputs)} inputs"
            )
        z = [affine(row, inputs, b) for row, b in zip(W, _bias(bias, W), strict=True)]
        activation = ACTIVATIONS[name]
        layers.append(Layer(W, activation, inputs, z, list(map(activation.value, z))))
        inputs = layers[-1].a
    return layers


def backward(layers: list[Layer], last_delta: list[float]) -> list[list[float]]:
    """Each layer's δ, the derivatives by its z, from the last layer's."""
    deltas = [last_delta]
    for above, below in zip(layers[:0:-1], layers[-2::-1], strict=True):
        deltas.append(below.through_activation(above.back(deltas[-1])))
    return deltas[::-1]


def weight_gradients(layers: list[Layer], deltas: list[list[float]]) -> list[Array]:
    return [
        np.array([[d * a for a in layer.inputs] for d in delta])
        for layer, delta in zip(layers, deltas, strict=True)
    ]


def _bias(bias: Any, W: list[list[float]]) -> list[float]:
    if not is_list(bias):
        return [number(bias, "a bias")] * len(W)
    read = numbers(bias, "a layer's biases")
    same_length(W, read, "a layer's weights and biases")
    return read
