import numpy as np
import pytest
import sympy

import mlcore as ml
from tests.mlcore.support import (
    agree,
    bind,
    gradient_at,
    symbols,
    value_at,
)

SHAPES = [(3, 2), (2, 3), (1, 2)]
SYMBOLIC = {"sigmoid": lambda z: 1 / (1 + sympy.exp(-z)), "tanh": sympy.tanh, "linear": lambda z: z}


class Network:
    """A random network, written out in sympy."""

    def __init__(self, rng, shapes, hidden, output="linear"):
        self.x = rng.normal(size=shapes[0][1])
        self.weights = [rng.normal(size=shape) for shape in shapes]
        self.biases = [rng.normal(size=shape[0]) + 0.5 for shape in shapes]
        self.X = symbols("x", len(self.x))
        self.W = [symbols(f"w{k}", *shape) for k, shape in enumerate(shapes)]
        self.B = [symbols(f"b{k}", shape[0]) for k, shape in enumerate(shapes)]
        values = [self.x, *self.weights, *self.biases]
        self.point = bind(*zip([self.X, *self.W, *self.B], values, strict=True))
        self.Z, self.A, inputs = [], [], self.X
        for W, B in zip(self.W, self.B, strict=True):
            name = output if W is self.W[-1] else hidden
            self.Z.append(W @ inputs + B)
            inputs = np.array([SYMBOLIC.get(name, self.relu)(z) for z in self.Z[-1]])
            self.A.append(inputs)

    def relu(self, z):
        return z if value_at(z, self.point) > 0 else sympy.Integer(0)

    def values(self, layers):
        return [value_at(entry, self.point) for entry in flat(layers)]

    def slopes(self, expression, layers):
        return gradient_at(expression, flat(layers), self.point)


def flat(layers):
    return np.concatenate([np.ravel(layer) for layer in layers])


def test_a_relu_network_agrees_with_sympy(rng):
    net = Network(rng, SHAPES, "relu")
    [y], given, biases = net.A[-1], (net.x, net.weights), {"biases": net.biases}
    agree(ml.relu_forward(*given, **biases), net.values([y]))
    agree(flat(ml.network_pre_activations(*given, **biases, hidden="relu")), net.values(net.Z))
    agree(flat(ml.network_activations(*given, **biases, hidden="relu")), net.values(net.A))
    assert [G.shape for G in ml.relu_gradients(*given, **biases)] == SHAPES
    agree(flat(ml.relu_gradients(*given, **biases)), net.slopes(y, net.W))
    agree(flat(ml.relu_bias_gradients(*given, **biases)), net.slopes(y, net.B))
    agree(ml.relu_input_gradient(*given, **biases), net.slopes(y, net.X))
    assert ml.active_units(*given, **biases) == [np.flatnonzero(a).tolist() for a in net.A[:-1]]
    assert not ml.is_at_a_kink(*given, **biases)
    starts = [path[0] for path in ml.active_paths(*given, **biases)]
    agree(np.bincount(starts, ml.path_weights(*given, **biases), 2), net.slopes(y, net.X))
    agree(ml.relu(net.values(net.Z[:1])), net.values(net.A[:1]))
    agree(ml.relu_derivative(net.values(net.Z[:1])), net.slopes(sum(net.A[0]), net.B[:1]))
    assert ml.network_parameters([2, 3, 2, 1]) == len(flat(net.W + net.B))
    assert ml.layer_parameters([2, 3, 2, 1], biases=False) == [W.size for W in net.W]


def test_without_biases_paths_sum_to_the_output_and_factors_pass_through(rng):
    x, weights = rng.normal(size=2), [rng.normal(size=s) for s in [(6, 2), (5, 6), (1, 5)]]
    [y] = weights[2] @ np.maximum(weights[1] @ np.maximum(weights[0] @ x, 0), 0)
    agree(sum(ml.path_contributions(x, weights)), y)
    agree(ml.relu_forward(x, ml.scale_layers(weights, [2, 3, 0.5])), [3 * y])
    agree(ml.collapse_layers(weights), np.linalg.multi_dot(weights[::-1]))


@pytest.mark.parametrize(
    ("hidden", "output", "loss"),
    [
        ("sigmoid", "sigmoid", "half_squared"),
        ("relu", "linear", "squared"),
        ("linear", "tanh", "mean_squared"),
        ("tanh", "sigmoid", "log"),
        ("relu", "linear", "softmax"),
    ],
)
def test_backpropagation_agrees_with_sympy(hidden, output, loss):
    net, target = Network(np.random.default_rng(0), [(2, 2), (3, 2)], hidden, output), [0, 1, 0]
    a = net.A[-1]
    squared = (a - target) @ (a - target)
    L = {
        "half_squared": lambda: squared / 2,
        "squared": lambda: squared,
        "mean_squared": lambda: squared / 3,
        "log": lambda: -sympy.log(1 - a[0]) - sympy.log(a[1]) - sympy.log(1 - a[2]),
        "softmax": lambda: sympy.log(sum(map(sympy.exp, a))) - a[1],
    }[loss]()
    options = {"biases": net.biases, "hidden": hidden}
    agree(flat(ml.network_pre_activations(net.x, net.weights, **options)), net.values(net.Z))
    agree(
        flat(ml.network_activations(net.x, net.weights, output=output, **options)),
        net.values(net.A),
    )
    given, options = (net.x, target, net.weights), options | {"output": output, "loss": loss}
    agree(ml.network_loss(*given, **options), value_at(L, net.point))
    agree(flat(ml.backprop_gradients(*given, **options)), net.slopes(L, net.W))
    agree(flat(ml.backprop_deltas(*given, **options)), net.slopes(L, net.B))
