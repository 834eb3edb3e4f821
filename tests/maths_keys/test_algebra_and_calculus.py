"""Keys that rest on a theorem, against the direct calculation that the theorem saves."""

import re

import numpy as np
import pytest
import sympy
from numpy.linalg import det, inv, matrix_power, matrix_rank
from scipy import linalg, optimize

from tests.maths_keys.support import Solvers, compare, near, number_in

solves = Solvers()
x = sympy.Symbol("x", real=True)


def random(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def integers_in(text):
    return [int(each) for each in re.findall(r"-?\d+", text)]


def with_eigenvalues(values):
    basis = random(len(values), len(values))
    return basis @ np.diag(values) @ inv(basis)


def close_to(f, at):
    """A limit, from the value at a point very near to it."""
    return f.subs(x, at).evalf(30)


SMALL = sympy.Rational(1, 10**9)


@solves
def subspace_smallest_intersection(n, a, b):
    return linalg.null_space(random(n, a + b)).shape[1]


@solves
def independence_entry_that_breaks_it(u, w, third):
    return optimize.brentq(lambda k: det([u, w, [*third[:2], k]]), -99, 99)


@solves
def independence_of_combinations(a, b):
    u, v, w = random(3, 3)
    return optimize.brentq(lambda k: det([u + a * v, v + b * w, w + k * u]), -9, 9)


@solves
def rank_and_the_other_null_space(m, n, r):
    return linalg.null_space((random(m, r) @ random(r, n)).T).shape[1]


@solves
def rank_of_a_small_matrix(A):
    return f"Rank {matrix_rank(A)}, nullity {linalg.null_space(A).shape[1]}"


@solves
def orthonormal_coordinates(Q, length, x):
    return linalg.solve(Q.T / length, x)[1]


@solves
def projection_onto_a_line(u, x, j):
    P = u[:, None] @ linalg.pinv(u[:, None])
    return P[0, j], np.sum((x - P @ x) ** 2)


@solves
def projection_that_centres_a_vector(n, a, b):
    C = np.eye(n) - np.ones((n, n)) / n
    return np.trace(a * C @ C + b * np.eye(n))


@solves
def system_with_two_parameters(first, second, third, many):
    def fits(text):
        p, q = (int(v) + (sign != "=") for sign, v in re.findall(r"(=|\\ne) \{(-?\d+)", text))
        joined = np.array([first, second, [*third[:2], p, q]])
        ranks = matrix_rank(joined[:, :3]), matrix_rank(joined)
        return ranks == ((2, 2) if many else (2, 3))

    return fits


@solves
def system_solved_by_elimination(A, b):
    return linalg.solve(A, b)


@solves
def system_factorised_as_lu(A):
    L, _, swaps = sympy.Matrix(A).LUdecomposition()
    assert not swaps
    return [L[1, 0], L[2, 0], L[2, 1]], det(A)


@solves
def determinant_of_a_scaled_product(n, c, a, b):
    A, B = (with_eigenvalues([d] + [1] * (n - 1)) for d in (a, b))
    return det(c * A.T @ inv(B))


@solves
def determinant_after_row_operations(d, scale, added):
    first, second, third = with_eigenvalues([d, 1, 1])[::-1]
    return det([first, scale * second, third + added * first])


@solves
def determinant_of_a_sum_that_factorises(M, c):
    return sympy.Matrix(M @ M + c * M).det()


@solves
def partitioned_with_a_zero_block(M):
    return det(M)


@solves
def partitioned_corner_of_the_inverse(M):
    return det(M), inv(M)[3, 3]


@solves
def eigenvalues_real_or_complex(A):
    values = linalg.eigvals(A)
    kinds = ["Real, and both negative", "Real, with", "Real, and both positive"]
    return "A complex" if values.imag.any() else kinds[sum(values.real > 0)]


@solves
def eigenvector_among_four(A):
    return lambda text: matrix_rank([integers_in(text), A @ integers_in(text)]) == 1


@solves
def eigenvalues_of_a_matrix_polynomial(values, b, c):
    A = with_eigenvalues(values)
    return det(A @ A + b * A + c * np.eye(3))


@solves
def eigenvalues_from_row_sums(n, s, b):
    A = random(n, n)
    A[:, 0] += s - A.sum(axis=1)
    return lambda text: matrix_rank(A @ A + b * A + number_in(text) * np.eye(n), tol=1e-9) < n


@solves
def rank_one_update_of_the_identity(a, u):
    return det(a * np.eye(len(u)) + np.outer(u, u))


def rotation(degrees):
    return linalg.expm(np.radians(degrees) * np.array([[0, -1], [1, 0]]))


@solves
def orthogonal_angle_from_eigenvalues(written):
    def fits(text):
        turn = linalg.block_diag(rotation(integers_in(text)[0]), 1)
        return np.isclose(linalg.eigvals(turn).sum(), number_in(written))

    return fits


@solves
def orthogonal_high_power_of_a_rotation(period, power):
    R = rotation(360 / period)
    return lambda text: np.allclose(matrix_power(R, power), matrix_power(R, sum(integers_in(text))))


@solves
def quadratic_form_on_the_unit_circle(a, b, c, largest):
    t = np.linspace(0, np.pi, 5000)
    q = a * np.cos(t) ** 2 + 2 * b * np.cos(t) * np.sin(t) + c * np.sin(t) ** 2
    return near(q.max() if largest else q.min(), 0.0001)


@solves
def singular_values_against_eigenvalues(A):
    return lambda text: np.allclose([*map(number_in, text.split(" and "))], linalg.svdvals(A))


@solves
def limit_of_a_root_minus_a_line(a, b, c):
    return close_to(sympy.sqrt(a * a * x**2 + b * x + c) - a * x, 1 / SMALL)


@solves
def limit_of_a_logarithm_by_series(a, b, c):
    return close_to(sympy.log((1 + a * x**2) * sympy.cos(b * x)) / (c * x**2), SMALL)


@solves
def limit_of_a_growing_power(a, b, k):
    return np.exp(float(close_to(k * x * sympy.log((x + a) / (x + b)), 1 / SMALL)))


@solves
def continuity_value_that_fills_the_gap(a, b):
    return close_to((1 - sympy.cos(a * x)) / (x * sympy.sin(b * x)), SMALL)


@solves
def piecewise_join_without_a_corner(p, q, r, at):
    a, b = sympy.symbols("a b")
    gap = p * x**2 + q * x + r - a * x - b
    found = sympy.solve([gap.subs(x, at), gap.diff(x).subs(x, at)])
    return found[a], found[b]


@solves
def differentiability_counting_corners(roots, powers, outside):
    def f(t):
        return (
            (t - outside) * abs(t - roots[0]) + abs(t - roots[1]) ** powers[0] + abs(t) ** powers[1]
        )

    t, h = np.arange(-6.0, 7), 1e-5
    return np.sum(abs(f(t + h) - 2 * f(t) + f(t - h)) / h > 0.1)


@solves
def derivative_of_a_sigmoid_from_its_value(k, p):
    f = 1 / (1 + sympy.exp(-k * x))
    return f.diff(x).subs(x, sympy.nsolve(f - p, 0))


@solves
def taylor_high_derivative_at_zero(m, name, a, n):
    return (x**m * getattr(sympy, name)(a * x)).diff(x, n).subs(x, 0)


@solves
def taylor_coefficient_of_a_product(a, b, k):
    return (sympy.exp(a * x) * sympy.log(1 + b * x)).diff(x, k).subs(x, 0) / sympy.factorial(k)


@solves
def geometric_series_that_starts_late(c, top, bottom, start):
    return np.sum(c * (top / bottom) ** np.arange(start, 300))


@solves
def geometric_double_sum(a, b):
    return sum(a**-i * b**-j for i in range(40) for j in range(1, 40))


@solves
def stationary_points_of_a_quartic(coefficients):
    f = np.poly1d([*coefficients, 0, 0])

    def holds(text):
        sign = 1 if "minimum" in text else -1
        if "global" in text:
            return sign * f(100) > 0
        (at,) = integers_in(text)
        return all(sign * (f(at + h) - f(at)) > 0 for h in (-0.01, 0.01))

    return holds


@solves
def stationary_point_of_a_power_times_a_decay(m, k):
    t = np.linspace(0, 5, 50_001)
    return near(t[np.argmax(t**m * np.exp(-k * t))], 0.0001)


@solves
def extremes_of_a_cubic_on_an_interval(f, low, high, largest):
    values = np.polyval(f, np.linspace(low, high, 100 * (high - low) + 1))
    return near(values.max() if largest else values.min(), 1e-6)


@solves
def roots_of_a_cubic_counted(f, level):
    return len(set(sympy.real_roots(sympy.Poly([*f[:3], -round(level)], x))))


@solves
def hessian_test_at_a_stationary_point(cubic, a, b, c, tilt):
    t = np.linspace(0, 2 * np.pi, 2000)
    u, v = 1e-5 * np.cos(t), 1e-5 * np.sin(t)
    around = cubic * u**3 + a * u**2 + b * u * v + c * v**2 + tilt * v
    if abs(around).max() > 1e-7:
        return "No stationary"
    return "A local min" if all(around > 0) else "A local max" if all(around < 0) else "A saddle"


@solves
def gradient_zero_of_a_bowl(a, b, c, g):
    found = optimize.minimize(
        lambda p: a * p[0] ** 2 + b * p[0] * p[1] + c * p[1] ** 2 + g @ p, [0, 0]
    )
    return np.round(found.x, 3), near(found.fun, 1e-6)


@pytest.mark.parametrize("solver", solves)
def test_the_key_agrees_with_another_route(solver):
    compare(solver)
