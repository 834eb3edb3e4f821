"""The perceptron and the pocket algorithm."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from mlcore._arguments import (
    Array,
    Matrix,
    Vector,
    at_most,
    numbers,
    one_of,
    point_of,
    points_of,
    positive,
    same_length,
    signs,
    whole,
)
from mlcore._guard import UndefinedError, public
from mlcore._numerics import affine, total

MOST_VISITS = 1000
MOST_POINTS = 50
MOST_WEIGHTS = 20

# The label that a score of exactly 0 predicts; 0 matches neither.
_AT_ZERO = {"mistake": 0, "positive": 1, "negative": -1}


@dataclass(frozen=True)
class _Visit:
    score: float
    is_mistake: bool
    weights: list[float]  # after any update


class _Training:
    def __init__(
        self, X: Matrix | Vector, y: Vector, start: Vector, rate: float, at_zero: str
    ) -> None:
        rows, labels = points_of(X, "X").tolist(), signs(y)
        self.start, self.rate = numbers(start, "the weights"), positive(rate, "rate")
        self.at_zero = _AT_ZERO[one_of(at_zero, "at_zero", *_AT_ZERO)]
        same_length(rows, labels, "X and y")
        at_most(len(rows), MOST_POINTS, "points")
        at_most(len(self.start), MOST_WEIGHTS, "weights")
        if (biases := len(self.start) - len(rows[0])) not in (0, 1):
            raise UndefinedError(
                "there must be one weight a feature, and at most a bias after them"
            )
        self.examples = [(x + [1.0] * biases, label) for x, label in zip(rows, labels, strict=True)]

    def is_wrong(self, score: float, label: int) -> bool:
        return label * score < 0 if score else label != self.at_zero

    def errors(self, w: list[float]) -> int:
        return sum(self.is_wrong(affine(w, x), label) for x, label in self.examples)

    def visits(self) -> Iterator[_Visit]:
        w = self.start
        for x, label in islice(cycle(self.examples), MOST_VISITS):
            score = affine(w, x)
            if is_mistake := self.is_wrong(score, label):
                w = [total([wj, self.rate * label * xj]) for wj, xj in zip(w, x, strict=True)]
            yield _Visit(score, is_mistake, w)

    def run(self, epochs: int) -> list[_Visit]:
        count = whole(epochs, "epochs", 1) * len(self.examples)
        at_most(count, MOST_VISITS, "visits (epochs × points)")
        return list(islice(self.visits(), count))

    def epochs_with_mistakes(self) -> int | None:
        last_mistake = 0
        for count, visit in enumerate(self.visits(), 1):
            if visit.is_mistake:
                last_mistake = count
            elif count - last_mistake == len(self.examples):
                return -(-last_mistake // len(self.examples))
        return None

    def candidates(self, epochs: int) -> list[list[float]]:
        return [self.start] + [visit.weights for visit in self.run(epochs) if visit.is_mistake]


@public
def perceptron_step(
    x: Vector | float, y: float, w: Vector, *, rate: float = 1, at_zero: str = "mistake"
) -> Array:
    """The weights after one example: w + rate · y · x on a mistake, and otherwise unchanged.

    Labels are 1 and −1. If w has one entry more than x, that last entry is the bias, and moves by
    rate · y. `at_zero` says what a score of 0 is: always a "mistake", or "positive" or "negative".

    >>> perceptron_step([1, 3], 1, [1, -2, 0])
    array([2., 1., 1.])
    """
    return perceptron_weights([point_of(x, "x")], [y], w, rate=rate, at_zero=at_zero)


@public
def perceptron_trace(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> Array:
    """The weights after each visit, one row a visit, taking the rows of X in order every epoch.

    Each visit is a `perceptron_step`, so a last extra entry of `start` is the bias. At most 50
    points, 20 weights and 1,000 visits.

    >>> perceptron_trace([[1, 2], [2, 0]], [1, -1], [0, 0])
    array([[ 1.,  2.],
           [-1.,  2.]])
    """
    return np.array([visit.weights for visit in _Training(X, y, start, rate, at_zero).run(epochs)])


@public
def perceptron_weights(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> Array:
    """The last row of `perceptron_trace`: the weights, and any bias, after the epochs.

    >>> perceptron_weights([[1, 2], [2, 0]], [1, -1], [0, 0, 0])
    array([-1.,  2.,  0.])
    """
    return np.array(_Training(X, y, start, rate, at_zero).run(epochs)[-1].weights)


@public
def perceptron_scores(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> Array:
    """The score w·x + b met at each visit of `perceptron_trace`, before any update.

    >>> perceptron_scores([[1, 2], [2, 0]], [1, -1], [0, 0])
    array([0., 2.])
    """
    return np.array([visit.score for visit in _Training(X, y, start, rate, at_zero).run(epochs)])


@public
def perceptron_mistakes(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> list[int]:
    """The visits of `perceptron_trace`, counted from 0, that make an update.

    Visit v is at row v % len(X).

    >>> perceptron_mistakes([[1, 2], [2, 0]], [1, -1], [0, 0], epochs=2)
    [0, 1]
    """
    visits = _Training(X, y, start, rate, at_zero).run(epochs)
    return [i for i, visit in enumerate(visits) if visit.is_mistake]


@public
def perceptron_converges(
    X: Matrix | Vector, y: Vector, start: Vector, *, rate: float = 1, at_zero: str = "mistake"
) -> bool:
    """Whether the perceptron gets every row right in a run within its first 1,000 visits.

    False does not prove that it never would: `is_separable` decides that.

    >>> perceptron_converges([[1, 2], [2, 0]], [1, -1], [0, 0])
    True
    """
    return _Training(X, y, start, rate, at_zero).epochs_with_mistakes() is not None


@public
def perceptron_epochs(
    X: Matrix | Vector, y: Vector, start: Vector, *, rate: float = 1, at_zero: str = "mistake"
) -> int:
    """How many epochs make an update. The clean epoch that confirms convergence is not counted.

    Undefined unless `perceptron_converges`.

    >>> perceptron_epochs([[1, 2], [2, 0]], [1, -1], [0, 0])
    1
    """
    if (epochs := _Training(X, y, start, rate, at_zero).epochs_with_mistakes()) is None:
        raise UndefinedError(f"the perceptron has not converged after {MOST_VISITS:,} visits")
    return epochs


@public
def perceptron_mistake_bound(*, radius: float, margin: float) -> float:
    """The most updates that a perceptron starting from 0 can make on separable data.

    (R/γ)², not rounded down, where R bounds ‖x‖ and γ is the distance from a separating plane
    through the origin to the nearest point. Undefined when γ exceeds R.

    >>> perceptron_mistake_bound(radius=5, margin=0.5)
    100.0
    """
    reach, gap = positive(radius, "radius"), positive(margin, "margin")
    if total([reach, -gap]) < 0:
        raise UndefinedError("the margin cannot exceed the radius")
    return (reach / gap) ** 2


@public
def pocket_errors(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> list[int]:
    """The training errors of each set of weights visited: the start, then one an update.

    >>> pocket_errors([1, 2, 3], [1, -1, 1], [0, 0])
    [3, 1, 2, 1]
    """
    training = _Training(X, y, start, rate, at_zero)
    return list(map(training.errors, training.candidates(epochs)))


@public
def pocket_weights(
    X: Matrix | Vector,
    y: Vector,
    start: Vector,
    *,
    epochs: int = 1,
    rate: float = 1,
    at_zero: str = "mistake",
) -> Array:
    """The visited weights, the start included, with the fewest training errors.

    Only a strict improvement replaces the pocket, so the earliest of equals stays.

    >>> pocket_weights([1, 2, 3], [1, -1, 1], [0, 0])
    array([1., 1.])
    """
    training = _Training(X, y, start, rate, at_zero)
    return np.array(min(training.candidates(epochs), key=training.errors))
