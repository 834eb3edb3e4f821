"""Counting a model's parameters."""

import math
from itertools import pairwise

from mlcore._arguments import Vector, at_most, flag, items, whole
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
    per_class = sum(size - flag(free, "free") for size in _sizes(values, "values"))
    return _with_priors(classes, per_class, free, priors)


def _with_priors(classes: int, per_class: int, free: bool, priors: bool) -> int:
    classes = whole(classes, "classes", 1)
    return classes * per_class + (classes - flag(free, "free") if flag(priors, "priors") else 0)


@public
def gaussian_nb_parameters(
    classes: int,
    features: int,
    *,
    shared_variance: bool = False,
    free: bool = True,
    priors: bool = True,
) -> int:
    """Free parameters of Gaussian naive Bayes: a mean and a variance a feature a class, and priors.

    (C − 1) + 2Cd. With `shared_variance=true` each feature has one variance for all classes:
    (C − 1) + Cd + d. `free=false` counts C priors, and `priors=false` none.

    >>> gaussian_nb_parameters(3, 4)
    26
    """
    d = whole(features, "features", 1)
    if flag(shared_variance, "shared_variance"):
        return _with_priors(classes, d, free, priors) + d
    return _with_priors(classes, 2 * d, free, priors)


@public
def full_gaussian_parameters(
    classes: int, features: int, *, shared_covariance: bool = False, priors: bool = True
) -> int:
    """Free parameters of a Gaussian classifier with full covariance matrices.

    (C − 1) + Cd + C · d(d + 1)/2. With `shared_covariance=true` there is one matrix in all.

    >>> full_gaussian_parameters(2, 3)
    19
    """
    d = whole(features, "features", 1)
    matrices = 1 if flag(shared_covariance, "shared_covariance") else whole(classes, "classes", 1)
    return _with_priors(classes, d, True, priors) + matrices * d * (d + 1) // 2


@public
def full_joint_parameters(
    classes: int, values: Vector, *, free: bool = True, priors: bool = True
) -> int:
    """Free parameters with no independence assumed: one full table of the attributes a class.

    (C − 1) + C(Π vⱼ − 1). The options are those of `naive_bayes_parameters`, so one class's table
    is `full_joint_parameters(1, values)`. At most 200 attributes.

    >>> full_joint_parameters(2, [2, 2, 2])
    15
    """
    sizes = _sizes(values, "values")
    at_most(len(sizes), 200, "attributes")
    return _with_priors(classes, math.prod(sizes) - flag(free, "free"), free, priors)


@public
def layer_parameters(sizes: Vector, *, biases: bool = True) -> list[int]:
    """Parameters in each layer of a dense network, where `sizes` runs from inputs to outputs.

    nₗ₋₁ · nₗ weights, plus nₗ biases unless `biases=false`.

    >>> layer_parameters([30, 4, 1])
    [124, 5]
    """
    widths = _sizes(sizes, "sizes")
    if len(widths) < 2:
        raise UndefinedError("sizes must include both the inputs and the outputs")
    return [(inputs + flag(biases, "biases")) * outputs for inputs, outputs in pairwise(widths)]


@public
def network_parameters(sizes: Vector, *, biases: bool = True) -> int:
    """Parameters of a dense network, where `sizes` runs from inputs to outputs.

    Σ (nₗ₋₁ + 1) · nₗ, or Σ nₗ₋₁ · nₗ with `biases=false`.

    >>> network_parameters([30, 4, 1])
    129
    """
    return sum(layer_parameters(sizes, biases=biases))
