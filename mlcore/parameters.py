"""Counting a model's parameters."""

import math
from itertools import pairwise

from mlcore._arguments import Vector, at_most, items, whole
from mlcore._guard import UndefinedError, public


def _sizes(values: Vector, name: str) -> list[int]:
    return [whole(size, f"each of {name}", 1) for size in items(values, name)]


@public
def naive_bayes_parameters(
    classes: int, values: Vector, *, free: bool = True, priors: bool = True
) -> int:
    """Free parameters of categorical naive Bayes, where `values` lists each attribute's size.

    (C − 1) + C · Σ (vⱼ − 1). With `free=false` every stored probability counts: C + C · Σ vⱼ.
    `priors=false` leaves out the first term.

    >>> naive_bayes_parameters(2, [2, 2, 2])
    7
    """
    per_class = sum(size - bool(free) for size in _sizes(values, "values"))
    return _with_priors(classes, per_class, free, priors)


def _with_priors(classes: int, per_class: int, free: bool, priors: bool) -> int:
    classes = whole(classes, "classes", 1)
    return classes * per_class + (classes - bool(free) if priors else 0)
