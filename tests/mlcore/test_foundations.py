"""Probability, series and matrices, against SciPy and sympy."""

from itertools import permutations

import numpy as np
import pytest
import sympy
from scipy import integrate, linalg, stats
from scipy.spatial.transform import Rotation

import mlcore as ml

seeded = pytest.mark.parametrize("seed", range(8))


@pytest.mark.parametrize("n", range(8))
def test_involutions_are_the_permutations_that_undo_themselves(n):
    undone = [p for p in permutations(range(n)) if all(p[p[i]] == i for i in range(n))]
    assert ml.involution_count(n) == len(undone)


@seeded
def test_the_distributions_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    n, p, mean = int(rng.integers(1, 30)), rng.random(), rng.uniform(0.1, 20)
    for k in range(n + 2):
        assert ml.binomial_probability(k, n, p) == pytest.approx(stats.binom.pmf(k, n, p))
        assert ml.poisson_probability(k, mean) == pytest.approx(stats.poisson.pmf(k, mean))
    for x in rng.normal(0, 3, 10):
        assert ml.normal_cdf(x) == pytest.approx(stats.norm.cdf(x))
        assert ml.uniform_cdf(x, [-p, mean]) == pytest.approx(stats.uniform.cdf(x, -p, mean + p))


@pytest.mark.parametrize("ends", [p for p in permutations(range(4)) if p[0] < p[1] and p[2] < p[3]])
def test_one_uniform_exceeds_another_however_their_intervals_lie(ends):
    a, b, c, d = np.sort(np.random.default_rng(ends).uniform(-5, 5, 4))[list(ends)]
    area, _ = integrate.quad(stats.uniform(c, d - c).cdf, a, b, points=[c, d])
    assert ml.uniform_exceeds([a, b], [c, d]) == pytest.approx(area / (b - a))


@seeded
def test_summaries_give_what_the_data_give(seed):
    x, y, z = np.random.default_rng(seed).normal(2, 3, (3, seed + 2))
    assert ml.updated_mean(x.mean(), len(x), y[0]) == pytest.approx(stats.tmean([*x, y[0]]))
    pairs = np.sum(np.subtract.outer(x, x) ** 2)
    assert ml.variance_from_pairs(pairs, len(x)) == pytest.approx(stats.tvar(x))
    products = np.einsum("i,j,k", x, y, z).ravel()
    found = ml.product_variance(np.mean([x, y, z], axis=1), np.var([x, y, z], axis=1))
    assert found == pytest.approx(stats.moment(products, 2))


@pytest.mark.parametrize("name", ["exp", "sin", "cos", "ln1p"])
def test_series_and_their_limits_agree_with_sympy(name):
    x = sympy.Symbol("x")
    a, b = np.random.default_rng(list(name.encode())).integers(1, 5, 2).tolist()
    inner = a * x - b * x**2
    f = sympy.log(1 + inner) if name == "ln1p" else getattr(sympy, name)(inner)
    expected = [f.diff(x, k).subs(x, 0) / sympy.factorial(k) for k in range(6)]
    series = ml.taylor_series(name, [0, a, -b], 5)
    assert series == pytest.approx(np.array(expected, float))
    limit = sympy.limit((f - expected[0] - expected[1] * x) / x**2, x, 0)
    assert ml.series_limit([0, 0, *series[2:]], 2) == pytest.approx(float(limit))


@seeded
def test_singular_values_and_rotation_angles_agree_with_scipy(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=rng.integers(1, 5, 2))
    assert ml.singular_values(A) == pytest.approx(linalg.svdvals(A))
    turn = Rotation.from_quat(rng.normal(size=4))
    assert ml.rotation_angle(turn.as_matrix().trace()) == pytest.approx(
        np.degrees(turn.magnitude())
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ml.uniform_cdf(1, [2, 2]), "low below high"),
        (lambda: ml.taylor_series("exp", [1, 1], 2), "constant term"),
        (lambda: ml.series_limit([0, 1, 1], 2), "not finite"),
        (lambda: ml.series_limit([0, 0], 2), "go up to"),
        (lambda: ml.rotation_angle(4), "from -1 to 3"),
    ],
)
def test_an_undefined_case_names_its_cause(call, cause):
    with pytest.raises(ml.UndefinedError, match=cause):
        call()
