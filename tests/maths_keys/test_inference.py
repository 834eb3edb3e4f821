"""Each statistic and decision, from SciPy's own tests run on data that fit the question."""

import re

import numpy as np
import pytest
from scipy import optimize, stats

from tests.maths_keys.support import Solvers, compare, near, number_in

solves = Solvers()


def data(n, mean, sd):
    return mean + sd * stats.zscore(np.arange(n), ddof=1)


def phi_value(text):
    """The value of an option such as Φ(2) − Φ(−1)."""
    ends = [stats.norm.cdf(number_in(z)) for z in re.findall(r"\\Phi\((.*?)\)", text)]
    return ends[0] - sum(ends[1:]) if ends else number_in(text)


@solves
def sample_mean_after_one_more_value(n, old, new):
    return np.mean([*data(n, old, 3), new])


@solves
def sample_variance_from_pairs(n, total):
    x = np.sqrt(np.arange(n))
    return np.var(x * np.sqrt(total / np.sum(np.subtract.outer(x, x) ** 2)), ddof=1)


@solves
def sample_z_score_on_another_scale(m1, s1, m2, s2, x):
    return stats.norm.ppf(stats.norm.cdf(x, m1, s1), m2, s2)


@solves
def central_limit_for_a_count(n, p, mu, sd, below, above):
    counts = np.arange(round(mu - below * sd), round(mu + above * sd) + 1)
    # With no continuity correction, the normal curve takes in half of each end's mass.
    exact = np.trapezoid(stats.binom.pmf(counts, n, p))
    return lambda text: phi_value(text) == near(exact, 0.012)


@solves
def central_limit_of_poisson_sums(lam, c):
    n = 10**8
    exact = stats.poisson.cdf(lam * n + c * n**0.5, lam * n)
    return lambda text: phi_value(text) == near(exact, 0.0001)


@solves
def confidence_interval_for_a_mean(n, centre, sd, level, shrink):
    sizes = np.arange(1, 1000)
    low, high = stats.norm.interval(level / 100, centre, sd / np.sqrt(sizes))
    width = high - low
    return near(high[n - 1], 0.002), sizes[width <= width[n - 1] / shrink + 1e-9][0]


@solves
def hypothesis_with_known_spread(n, sd, claimed, gap, two):
    tail = stats.norm(claimed, sd / n**0.5).sf(claimed + gap)
    p = min(tail, 1 - tail) * (2 if two else 1)
    return stats.norm.isf(tail), "At both" if p < 0.01 else "At 5%" if p < 0.05 else "At neither"


@solves
def hypothesis_with_unknown_spread(n, s, claimed, gap, critical):
    assert critical == near(stats.t.isf(0.025, [n - 1, n]), 0.0005)
    found = stats.ttest_1samp(data(n, claimed + gap, s), claimed)
    return found.statistic, f"{found.df}, and it {'rejects' if found.pvalue < 0.05 else 'does not'}"


@solves
def hypothesis_about_claimed_shares(n, shares, seen):
    found = stats.chisquare(seen, n * shares / 100)
    return found.statistic, f"2, and it {'rejects' if found.pvalue < 0.05 else 'does not'}"


@solves
def likelihood_estimate_from_a_sample(x, model):
    def loss(theta):
        logs = stats.expon.logpdf(x, 0, 1 / theta), stats.poisson.logpmf(x, theta)
        return -logs[model].sum()

    if model == 2:
        return stats.uniform.fit(x, floc=0)[1]
    return near(optimize.minimize_scalar(loss, bounds=(0.01, 20)).x, 0.0001)


@solves
def sample_mean_median_and_mode(x):
    expected = [np.mean(x), np.median(x), stats.mode(x).mode]
    return lambda text: np.allclose([*map(float, text.split(","))], expected)


@solves
def continuous_one_normal_below_another(mu, gap, sides):
    x, y = np.random.default_rng(0).normal([mu, mu + gap], sides, (400_000, 2)).T
    return lambda text: phi_value(text) == near(np.mean(x < y), 0.003)


@pytest.mark.parametrize("solver", solves)
def test_the_key_agrees_with_another_route(solver):
    compare(solver)
