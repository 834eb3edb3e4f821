"""Backpropagation."""

import numpy as np

from mlcore._arguments import Array, Vector, one_of, point_of, same_length
from mlcore._guard import UndefinedError, public
from mlcore._layers import Biases, Layer, Weights, backward, forward, weight_gradients
from mlcore._numerics import divisor, total
from mlcore.logistic import logistic_loss, logit_gradient, softmax_cross_entropy, softmax_gradient

_SQUARED = {"half_squared": "half_sum", "squared": "sum", "mean_squared": "mean"}


def _loss(last: Layer, target: Vector | float, output: str, loss: str) -> tuple[float, list[float]]:
    """The loss, and its derivatives by the last layer's pre-activations."""
    wanted = point_of(target, "target")
    same_length(wanted, last.z, "target and the outputs")
    if one_of(loss, "loss", *_SQUARED, "log", "softmax") in _SQUARED:
        errors = [total([a, -t]) for a, t in zip(last.a, wanted, strict=True)]
        scale = divisor(_SQUARED[loss], len(errors))
        by_a = [2 * error / scale for error in errors]
        return sum(error**2 for error in errors) / scale, last.through_activation(by_a)
    if output != (needed := "sigmoid" if loss == "log" else "linear"):
        raise UndefinedError(f'loss="{loss}" needs output="{needed}"')
    if loss == "log":
        value = logistic_loss(last.z, wanted, 1, reduction="sum")
        return value, list(map(logit_gradient, wanted, last.z))
    return softmax_cross_entropy(last.z, wanted), softmax_gradient(last.z, wanted).tolist()


@public
def network_pre_activations(
    x: Vector, weights: Weights, *, biases: Biases = None, hidden: str
) -> list[Array]:
    """Each layer's values before its activation, one vector a layer.

    `weights` and `biases` are as in `relu_forward`. `hidden` is the hidden layers' activation:
    "relu", "sigmoid", "tanh" or "linear".

    >>> network_pre_activations([1, 1], [[[1, -1]], [[4]]], hidden="sigmoid")
    [array([0.]), array([2.])]
    """
    return [np.array(layer.z) for layer in forward(x, weights, biases, hidden)]


@public
def network_activations(
    x: Vector, weights: Weights, *, biases: Biases = None, hidden: str, output: str = "linear"
) -> list[Array]:
    """Each layer's values after its activation, one vector a layer; the last is the output.

    `hidden` and `output` are each "relu", "sigmoid", "tanh" or "linear".

    >>> network_activations([1, 1], [[[1, -1]], [[4]]], hidden="sigmoid")
    [array([0.5]), array([2.])]
    """
    return [np.array(layer.a) for layer in forward(x, weights, biases, hidden, output)]


@public
def network_loss(
    x: Vector,
    target: Vector | float,
    weights: Weights,
    *,
    biases: Biases = None,
    hidden: str,
    output: str = "linear",
    loss: str = "half_squared",
) -> float:
    """The loss on one example of the network that `network_activations` describes.

    `loss` is "half_squared" for ½ Σ (output − target)², "squared" or "mean_squared"; "log" for the
    summed log loss of sigmoid outputs; or "softmax" for the cross-entropy of the softmax of linear
    outputs against a one-hot target.

    >>> network_loss([1, 1], 5, [[[1, -1]], [[4]]], hidden="sigmoid")
    4.5
    """
    return _loss(forward(x, weights, biases, hidden, output)[-1], target, output, loss)[0]


@public
def backprop_deltas(
    x: Vector,
    target: Vector | float,
    weights: Weights,
    *,
    biases: Biases = None,
    hidden: str,
    output: str = "linear",
    loss: str = "half_squared",
) -> list[Array]:
    """Derivatives of `network_loss` by each layer's pre-activations, and so by its biases.

    δ = (Wᵀ δ of the next layer) ⊙ activation′(z), with ReLU′(0) = 0.

    >>> backprop_deltas([1, 1], 5, [[[1, -1]], [[4]]], hidden="sigmoid")
    [array([-3.]), array([-3.])]
    """
    layers = forward(x, weights, biases, hidden, output)
    return list(map(np.array, backward(layers, _loss(layers[-1], target, output, loss)[1])))


@public
def backprop_gradients(
    x: Vector,
    target: Vector | float,
    weights: Weights,
    *,
    biases: Biases = None,
    hidden: str,
    output: str = "linear",
    loss: str = "half_squared",
) -> list[Array]:
    """Derivatives of `network_loss` by every weight, shaped like `weights`.

    ∂L/∂Wᵢⱼ = δᵢ · (input j of that layer). Pass the result to `gradient_step` for the update.

    >>> backprop_gradients([1, 1], 5, [[[1, -1]], [[4]]], hidden="sigmoid")
    [array([[-3., -3.]]), array([[-1.5]])]
    """
    layers = forward(x, weights, biases, hidden, output)
    return weight_gradients(layers, backward(layers, _loss(layers[-1], target, output, loss)[1]))
