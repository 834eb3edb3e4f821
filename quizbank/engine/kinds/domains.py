"""The range of an answer that is one call of a bounded function, so authors need not state it."""

import ast
import math
from collections.abc import Callable

import mlcore as ml
from quizbank.engine.expressions.syntax import parse

Domain = tuple[float, float]

ANY_NUMBER: Domain = (-math.inf, math.inf)

# fmt: off
_SHARES: tuple[Callable[..., object], ...] = (
    ml.accuracy, ml.average_precision, ml.class_priors, ml.confusion_accuracy,
    ml.error_probability, ml.explained_variance,
    ml.explained_variance_ratios, ml.f1, ml.f1_from_rates, ml.f_beta, ml.false_negative_rate,
    ml.false_positive_rate, ml.gaussian_nb_posterior, ml.gini, ml.gini_gain, ml.knn_loo_error,
    ml.logistic_probability, ml.macro_f1, ml.macro_precision, ml.macro_recall, ml.micro_f1,
    ml.micro_precision, ml.micro_recall, ml.misclassification_impurity, ml.multinomial_posterior,
    ml.nb_likelihoods, ml.nb_posterior, ml.nb_scores, ml.negative_predictive_value, ml.posterior,
    ml.precision, ml.precision_from_rates, ml.probability_after_change,
    ml.probability_after_odds_ratio, ml.probability_from_odds, ml.rbf_kernel, ml.recall,
    ml.roc_auc, ml.sigmoid, ml.smoothed_probability, ml.softmax, ml.specificity, ml.weighted_gini,
)
_SIZES: tuple[Callable[..., object], ...] = (
    ml.cross_entropy, ml.entropy, ml.euclidean_distance, ml.gaussian_density, ml.hinge_loss,
    ml.information_gain, ml.joint_scores, ml.lasso_penalty, ml.log_loss, ml.manhattan_distance,
    ml.margin_width, ml.marginal_likelihood, ml.mean_absolute_error, ml.mean_squared_error,
    ml.naive_bayes_parameters, ml.network_parameters, ml.odds, ml.odds_ratio,
    ml.residual_sum_of_squares, ml.ridge_penalty, ml.split_information, ml.squared_distance,
    ml.standard_deviation, ml.total_sum_of_squares, ml.variance, ml.weighted_entropy,
    ml.weighted_impurity,
)
# fmt: on
_DOMAINS: dict[str, Domain] = {
    **{function.__name__: (0, 1) for function in _SHARES},
    **{function.__name__: (0, math.inf) for function in _SIZES},
}


def implied_domain(answer: str) -> Domain:
    """For `recall(...)` or `posterior(...)[0]`, the function's range; otherwise any number."""
    node = parse(answer)
    while isinstance(node, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return _DOMAINS.get(node.func.id, ANY_NUMBER)
    return ANY_NUMBER
