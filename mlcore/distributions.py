"""Counts and probabilities under the common distributions."""

import math

from mlcore._arguments import Vector, number, numbers, positive, probability, whole
from mlcore._guard import UndefinedError, public

MOST_TRIALS = 1000


def _interval(ends: Vector, name: str) -> tuple[float, float]:
    read = numbers(ends, name)
    if len(read) != 2 or read[0] >= read[1]:
        raise UndefinedError(f"{name} must be [low, high], with low below high")
    return read[0], read[1]


@public
def involution_count(n: int) -> int:
    """How many permutations of n things are their own inverse.

    The last thing stays put or swaps with one of the others: I(n) = I(n − 1) + (n − 1) I(n − 2).

    >>> involution_count(5)
    26
    """
    before, count = 1, 1
    for others in range(whole(n, "n", 0, 100)):
        before, count = count, count + others * before
    return count


@public
def binomial_probability(k: int, n: int, p: float) -> float:
    """The chance of exactly k successes in n independent trials that each succeed with chance p.

    C(n, k) pᵏ (1 − p)ⁿ⁻ᵏ, which is 0 when k is above n.

    >>> binomial_probability(1, 3, 0.5)
    0.375
    """
    k, n, p = whole(k, "k"), whole(n, "n", 0, MOST_TRIALS), probability(p, "p")
    return math.comb(n, k) * p**k * (1 - p) ** (n - k) if k <= n else 0.0


@public
def poisson_probability(k: int, mean: float) -> float:
    """The chance that a Poisson count with this mean is exactly k.

    exp(−λ) λᵏ / k!.

    >>> round(poisson_probability(2, 3), 4)
    0.224
    """
    k, mean = whole(k, "k", 0, MOST_TRIALS), positive(mean, "mean")
    return math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))


@public
def normal_cdf(z: float) -> float:
    """Φ(z), the chance that a standard normal variable is at most z.

    >>> round(normal_cdf(1.96), 4)
    0.975
    """
    return math.erfc(-number(z, "z") / math.sqrt(2)) / 2


@public
def uniform_cdf(x: float, interval: Vector) -> float:
    """The chance that a variable uniform on the interval [low, high] is at most x.

    >>> uniform_cdf(3, [2, 6])
    0.25
    """
    low, high = _interval(interval, "interval")
    return min(max((number(x, "x") - low) / (high - low), 0.0), 1.0)


@public
def uniform_exceeds(first: Vector, second: Vector) -> float:
    """P(X > Y), for independent X and Y that are uniform on two intervals, each [low, high].

    The share of their rectangle that lies below the line y = x.

    >>> uniform_exceeds([0, 4], [0, 2])
    0.75
    """
    (a, b), (c, d) = _interval(first, "first"), _interval(second, "second")

    def area_up_to(x: float) -> float:
        return (min(max(x, c), d) - c) ** 2 / 2 + max(x - d, 0) * (d - c)

    return (area_up_to(b) - area_up_to(a)) / ((b - a) * (d - c))
