"""Each statement about a distribution, tried on SciPy's distributions or on a simulation."""

import re

import numpy as np
import pytest
from scipy import stats

from tests.maths_keys.support import Solvers, compare, near, number_in

solves = Solvers()


def verdicts(by_text):
    """Looks an option up by its words, with its braces and dollar signs left out."""
    plain = {re.sub(r"[${}]", "", text): verdict for text, verdict in by_text.items()}
    return lambda text: plain[re.sub(r"[${}]", "", text)]


@solves
def continuous_claims(a, b, k):
    laws = [stats.norm(a, 2), stats.expon(), stats.uniform(0, 0.5)]
    square, t = stats.norm.moment(4) - stats.norm.moment(2) ** 2, stats.t(k)

    def always(holds):
        return all(holds(x) for x in laws)

    def at_a(x):
        return x.cdf(a + 1e-9) - x.cdf(a - 1e-9)

    grid, of_t = np.linspace(-10, 10, 201), f"A t-variable with {k} degrees of freedom"
    return verdicts(
        {
            rf"F({a}) \le F({b})": always(lambda x: x.cdf(a) <= x.cdf(b)),
            f"F({a}) < F({b})": always(lambda x: x.cdf(a) < x.cdf(b)),
            f"P(X = {a}) = 0": always(lambda x: at_a(x) == near(0, 1e-6)),
            f"P(X = {a}) = f({a})": always(lambda x: at_a(x) == near(x.pdf(a), 1e-6)),
            r"F(x) \le 1 for every x.": always(lambda x: x.cdf(grid).max() <= 1),
            r"f(x) \le 1 for every x.": always(lambda x: x.pdf(grid).max() <= 1),
            f"P(X > {b}) = 1 - F({b})": always(lambda x: x.sf(b) == near(1 - x.cdf(b), 1e-9)),
            f"F(-{b}) = 1 - F({b})": always(lambda x: x.cdf(-b) == near(1 - x.cdf(b), 1e-9)),
            "The square of a standard normal Z has variance 2.": square == near(2, 1e-9),
            "The square of a standard normal Z has variance 1.": square == near(1, 1e-9),
            f"{of_t} exceeds 3 more often than a standard normal does.": t.sf(3) > stats.norm.sf(3),
            f"{of_t} has the same variance as a standard normal does.": t.var() == near(1, 1e-9),
        }
    )


@solves
def continuous_built_from_normals(k):
    z = np.random.default_rng(0).normal(size=(k + 1, 200_000))
    v = (z[1:] ** 2).sum(axis=0)
    simulated = verdicts(
        {
            "V": v,
            "V + Z_0^2": v + z[0] ** 2,
            rf"Z_0 / \sqrt{{V/{k}}}": z[0] / np.sqrt(v / k),
            rf"Z_1 + \cdots + Z_{k}": z[1:].sum(axis=0),
            r"(Z_1 - Z_2)/\sqrt{2}": (z[1] - z[2]) / np.sqrt(2),
            f"{k} Z_0": k * z[0],
        }
    )
    laws = {"Chi-squared": stats.chi2, "t": stats.t, "Normal": lambda n: stats.norm(0, n**0.5)}
    shares = [0.05, 0.25, 0.5, 0.75, 0.95]

    def matches(left, right):
        law = laws[right.split(",")[0]](int(re.search(r"\d+", right)[0]))
        return law.cdf(np.quantile(simulated(left), shares)) == near(shares, 0.005)

    return matches


@solves
def covariance_of_a_variable_and_its_square(a, noise):
    midpoints = (np.arange(200) + 0.5) / 100 - 1
    x, n = np.meshgrid(a * midpoints, noise * midpoints)
    y = x**2 + n
    given_x, zero = y.mean(axis=0), near(0, 1e-9)
    with_x, with_square = np.corrcoef([y.ravel(), x.ravel(), x.ravel() ** 2])[0, 1:]
    far, high = abs(x) > a / 2, y > np.median(y)
    independent = np.mean(far & high) - far.mean() * high.mean() == zero
    others = verdicts(
        {
            "X and Y are uncorrelated.": with_x == zero,
            "X and Y are positively correlated.": with_x > 1e-9,
            "X and Y are dependent.": not independent,
            "X and Y are independent.": independent,
            r"E[Y \mid X] = X^2": np.allclose(given_x, x[0] ** 2),
            r"E[Y \mid X] = E[Y]": np.allclose(given_x, y.mean()),
            "X + Y and X - Y have the same variance.": np.var(x + y) - np.var(x - y) == zero,
            "X^2 and Y are uncorrelated.": with_square == zero,
        }
    )

    def is_true(text):
        if text.startswith("$E[Y] = "):
            return number_in(text.removeprefix("$E[Y] = ")) == near(y.mean(), 0.001)
        return others(text)

    return is_true


@solves
def sample_proportion_claims(n, k):
    p, successes = 0.3, round(0.3 * n)
    mean, variance = stats.binom.mean(n, p) / n, stats.binom.var(n, p) / n**2
    grid = np.arange(1, 100) / 100
    wide, usual = (stats.binomtest(successes, n).proportion_ci(level) for level in (0.99, 0.95))
    inside = np.mean([usual.low <= (trial < successes) <= usual.high for trial in range(n)])

    def with_more(times):
        claim = rf"the standard deviation of \hat{{p}} is divided by {k}."
        ratio = spread(n) / spread(times * n)
        return {f"With {times} times the trials, {claim}": np.isclose(ratio, k)}

    def spread(trials):
        return stats.binom.std(trials, p) / trials

    return verdicts(
        {
            r"E[\hat{p}] = p": np.isclose(mean, p),
            rf"E[\hat{{p}}] = p/{n}": np.isclose(mean, p / n),
            rf"\hat{{p}} has variance p(1 - p)/{n}.": np.isclose(variance, p * (1 - p) / n),
            rf"\hat{{p}} has variance {n}p(1 - p).": np.isclose(variance, n * p * (1 - p)),
            **with_more(k),
            **with_more(k * k),
            r"\hat{p} is the maximum likelihood estimate of p.": (
                grid[stats.binom.pmf(successes, n, grid).argmax()] == successes / n
            ),
            r"The variance of \hat{p} is smallest when p = 0.5.": (
                grid[stats.binom.var(n, grid).argmin()] == 0.5
            ),
            "From the same data, a 99% confidence interval for p is wider than a 95% one.": (
                wide.high - wide.low > usual.high - usual.low
            ),
            "A 95% confidence interval for p holds 95% of the trials' results.": inside >= 0.95,
        }
    )


@pytest.mark.parametrize("solver", solves)
def test_the_key_agrees_with_another_route(solver):
    compare(solver)
