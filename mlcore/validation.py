"""Cross-validation, bias and variance."""

from itertools import accumulate, pairwise

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    at_most,
    flag,
    non_negative,
    number,
    numbers,
    paired,
    points_of,
    probability,
    same_length,
    vector,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import total
from mlcore.linear_classifiers import linear_score
from mlcore.regression import least_squares
from mlcore.spread import variance

MOST_FOLDS = 10_000
MOST_REFITTED_ROWS = 100


def _held_out(examples: int, folds: int) -> list[range]:
    at_most(examples, MOST_REFITTED_ROWS, "rows")
    return [range(*ends) for ends in pairwise(accumulate(fold_sizes(examples, folds), initial=0))]


def _fold_counts(errors: Vector, sizes: Vector) -> list[tuple[float, float]]:
    folds = paired(errors, sizes, "errors", "sizes")
    if not all(0 <= wrong <= size and size > 0 for wrong, size in folds):
        raise UndefinedError("each fold needs a size above 0, and from 0 to that many errors")
    return folds


@public
def fold_sizes(examples: int, folds: int) -> list[int]:
    """The size of each of k folds, as equal as can be, with the larger ones first.

    Needs from 2 folds up to one an example, and at most 10,000.

    >>> fold_sizes(10, 3)
    [4, 3, 3]
    """
    n = whole(examples, "examples", 2)
    k = whole(folds, "folds", 2, min(n, MOST_FOLDS))
    return [n // k + (i < n % k) for i in range(k)]


@public
def training_sizes(examples: int, folds: int) -> list[int]:
    """The number of rows trained on when each of `fold_sizes` is held out.

    >>> training_sizes(10, 3)
    [6, 7, 7]
    """
    return [int(examples) - size for size in fold_sizes(examples, folds)]


@public
def cross_validation_fits(
    folds: int, *, settings: int = 1, repeats: int = 1, refit: bool = False
) -> int:
    """How many models cross-validation trains. For leave-one-out, the folds are the examples.

    folds · settings · repeats, and one more with `refit=true` for the final fit on all the data.

    >>> cross_validation_fits(5, settings=12)
    60
    """
    runs = whole(settings, "settings", 1) * whole(repeats, "repeats", 1)
    return whole(folds, "folds", 2) * runs + flag(refit, "refit")


@public
def leave_one_out_splits(examples: int, *, test: int = 0) -> int:
    """The number of leave-one-out splits, once `test` rows have been set aside.

    examples − test, which must be at least 2.

    >>> leave_one_out_splits(1000, test=100)
    900
    """
    return whole(whole(examples, "examples") - whole(test, "test"), "the rows that are left", 2)


@public
def mean_fold_error(errors: Vector, sizes: Vector) -> float:
    """The plain mean of the folds' error rates, from each fold's count of errors and its size.

    (1/k) Σ eᵢ/nᵢ.

    >>> mean_fold_error([1, 1], [4, 2])
    0.375
    """
    return sum(wrong / size for wrong, size in _fold_counts(errors, sizes)) / len(sizes)


@public
def pooled_fold_error(errors: Vector, sizes: Vector) -> float:
    """The error rate over all held-out rows. It equals `mean_fold_error` when folds are equal.

    Σ eᵢ / Σ nᵢ.

    >>> pooled_fold_error([1, 1], [5, 3])
    0.25
    """
    wrong, size = map(sum, zip(*_fold_counts(errors, sizes), strict=True))
    return wrong / size


@public
def held_out_means(y: Vector, folds: int) -> Array:
    """Each row's prediction by the mean of the targets outside its fold.

    Folds are consecutive rows, of `fold_sizes`; `len(y)` folds is leave-one-out. At most 100 rows.

    >>> held_out_means([1, 3, 8], 3)
    array([5.5, 4.5, 2. ])
    """
    targets = numbers(y, "y")
    predictions = []
    for fold in _held_out(len(targets), folds):
        rest = targets[: fold.start] + targets[fold.stop :]
        predictions += [total(rest) / len(rest)] * len(fold)
    return np.array(predictions)


@public
def held_out_least_squares(
    X: Matrix | Vector, y: Vector, folds: int, *, intercept: bool = True
) -> Array:
    """Each row's prediction by `least_squares` fitted outside its fold.

    Folds are as in `held_out_means`. Undefined when any fit is. At most 100 rows and 10 features.

    >>> held_out_least_squares([0, 1, 2], [1, 2, 5], 3)
    array([-1.,  3.,  3.])
    """
    data, targets = points_of(X, "X"), vector(y, "y")
    same_length(data, targets, "X and y")
    at_most(data.shape[1], 10, "features")
    predictions = []
    for fold in _held_out(len(data), folds):
        rest = [i for i in range(len(data)) if i not in fold]
        fit = least_squares(data[rest], targets[rest], intercept=intercept)
        w, b = (fit[1:], fit[0]) if intercept else (fit, 0)
        predictions.append(linear_score(data[fold], w, b))
    return np.concatenate(predictions)


@public
def majority_loo_error(counts: Vector, *, tie_error: float | None = None) -> float:
    """The leave-one-out error rate of predicting the commonest class, from the class counts.

    Two equal classes give 1. If leaving out a row ties its own class for the lead, the result is
    undefined unless `tie_error` says what that row costs: 0, 0.5 or 1, say.

    >>> majority_loo_error([5, 5])
    1.0
    """
    *others, most = sorted(whole(count, "a count") for count in numbers(counts, "counts"))
    size = whole(sum(others) + most, "the number of rows", 2)
    lead = most - 1 - max(others, default=0)  # once one of the commonest class is left out
    if lead == 0 and tie_error is None:
        raise UndefinedError("leaving out a row of the commonest class gives a tie")
    cost = probability(tie_error, "tie_error") if lead == 0 else lead < 0
    return (sum(others) + most * cost) / size


@public
def prediction_bias(predictions: Vector, truth: float) -> float:
    """The bias at one point, from the predictions of models trained on different samples.

    mean(predictions) − truth, with its sign and not squared.

    >>> prediction_bias([2, 4, 6], 5)
    -1.0
    """
    read = numbers(predictions, "predictions")
    return total([total(read) / len(read), -number(truth, "truth")])


@public
def prediction_variance(predictions: Vector) -> float:
    """The variance at one point of equally likely predictions, dividing by their number.

    >>> prediction_variance([2, 6])
    4.0
    """
    return variance(predictions, ddof=0)


@public
def expected_squared_error(*, bias: float, variance: float, noise: float = 0) -> float:
    """The bias-variance decomposition of the expected squared error.

    bias² + variance + noise, where the noise is a variance too.

    >>> expected_squared_error(bias=-2, variance=3, noise=1)
    8.0
    """
    spread = non_negative(variance, "variance") + non_negative(noise, "noise")
    return number(bias, "bias") ** 2 + spread
