"""Means and variances that are worked out from summaries, without the data."""

from mlcore._arguments import Vector, non_negative, non_negatives, number, paired, whole
from mlcore._guard import public


@public
def updated_mean(mean: float, n: int, new: float) -> float:
    """The mean once one more value joins n values that have this mean.

    (n · mean + new) / (n + 1).

    >>> updated_mean(10, 4, 20)
    12.0
    """
    n = whole(n, "n", 1)
    return (n * number(mean, "mean") + number(new, "new")) / (n + 1)


@public
def variance_from_pairs(total: float, n: int) -> float:
    """The variance, over n − 1, of n values, from the sum of (xᵢ − xⱼ)² over all ordered pairs.

    That sum is 2n times the sum of squared deviations from the mean.

    >>> variance_from_pairs(12, 3)
    1.0
    """
    n = whole(n, "n", 2)
    return non_negative(total, "total") / (2 * n * (n - 1))


@public
def product_variance(means: Vector, variances: Vector) -> float:
    """The variance of a product of independent variables, from each one's mean and variance.

    ∏(σ² + μ²) − ∏μ².

    >>> product_variance([1, 2], [3, 4])
    28.0
    """
    result, squared_mean = 0.0, 1.0
    for mean, spread in paired(means, non_negatives(variances, "variances"), "means", "variances"):
        result = result * (spread + mean**2) + squared_mean * spread
        squared_mean *= mean**2
    return result
