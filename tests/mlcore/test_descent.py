import numpy as np

import mlcore as ml
from tests.mlcore.support import (
    agree,
    bind,
    gradient_at,
    symbols,
    value_at,
)


def test_descent_on_a_polynomial_agrees_with_numpy(rng):
    f, w = np.poly1d(rng.normal(size=4)), [rng.normal()]
    for _ in range(3):
        w.append(w[-1] - 0.05 * f.deriv()(w[-1]))
    agree(ml.polynomial_value(f.coeffs, w[0]), f(w[0]))
    agree(ml.polynomial_slope(f.coeffs, w[0]), f.deriv()(w[0]))
    agree(ml.polynomial_descent(f.coeffs, w[0], 0.05, 3), w)


def test_descent_on_a_quadratic_converges_only_below_the_rate_limit(rng):
    root, b, w, W = rng.normal(size=(2, 2)), rng.normal(size=2), rng.normal(size=2), symbols("w", 2)
    A = root @ root.T + np.eye(2)
    f, point = W @ A @ W / 2 + b @ W, bind((W, w))
    agree(ml.quadratic_value(A, b, w), value_at(f, point))
    agree(ml.quadratic_gradient(A, b, w), gradient_at(f, W, point))
    limit = ml.stable_rate_limit(np.linalg.eigvalsh(A)[-1])
    agree(ml.quadratic_descent(A, b, w, 0.95 * limit, 300)[-1], np.linalg.solve(A, -b))
    assert abs(ml.quadratic_descent(A, b, w, 1.05 * limit, 300)[-1]).max() > 1e6


def test_a_step_keeps_the_shape_of_a_networks_weights(rng):
    weights, slopes = ([rng.normal(size=shape) for shape in [(3, 2), (1, 3)]] for _ in "ab")
    for new, W, G in zip(ml.gradient_step(weights, slopes, 0.1), weights, slopes, strict=True):
        agree(new, W - 0.1 * G)
