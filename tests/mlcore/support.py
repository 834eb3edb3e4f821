import numpy as np
import sympy


def agree(actual, expected, tolerance=1e-9):
    actual, expected = np.asarray(actual, dtype=float), np.asarray(expected, dtype=float)
    assert actual.shape == expected.shape
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance, equal_nan=False)


def agree_up_to_sign(actual, expected):
    agree(actual, expected * np.sign(actual @ expected), 1e-7)


def symbols(name, *shape):
    return sympy.symarray(name, shape, real=True)


def value_at(expression, point):
    return float(sympy.sympify(expression).xreplace(point))


def gradient_at(expression, variables, point):
    """Sympy's derivatives by an array of symbols, in the shape of that array."""
    slopes = [value_at(sympy.diff(expression, v), point) for v in np.ravel(variables)]
    return np.reshape(slopes, np.shape(variables))


def bind(*pairs):
    return {
        symbol: sympy.Float(value, 20)
        for variables, values in pairs
        for symbol, value in zip(np.ravel(variables), np.ravel(values), strict=True)
    }


def both_classes(rng, size):
    return rng.permutation(np.append([0, 1], rng.integers(0, 2, size - 2)))
