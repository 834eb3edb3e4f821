import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

import mlcore as ml
from tests.mlcore.support import (
    agree,
    both_classes,
)


def test_binary_rates_agree_with_scikit_learn(rng):
    y, guess = both_classes(rng, 50), both_classes(rng, 50)
    tn, fp, fn, tp = metrics.confusion_matrix(y, guess).ravel()
    (p0, p), (r0, r), (_, f), _ = metrics.precision_recall_fscore_support(y, guess)
    f2, right = metrics.fbeta_score(y, guess, beta=2), metrics.accuracy_score(y, guess)
    assert ml.confusion_counts(y, guess) == [tp, fp, fn, tn]
    assert ml.confusion_counts(y, guess, positive=0) == [tn, fn, fp, tp]
    agree([ml.precision(tp=tp, fp=fp), ml.recall(tp=tp, fn=fn)], [p, r])
    agree([ml.negative_predictive_value(tn=tn, fn=fn), ml.specificity(tn=tn, fp=fp)], [p0, r0])
    agree(ml.false_positive_rate(fp=fp, tn=tn), 1 - r0)
    agree(ml.false_negative_rate(fn=fn, tp=tp), 1 - r)
    agree(ml.accuracy(tp=tp, fp=fp, fn=fn, tn=tn), right)
    agree([ml.f1(tp=tp, fp=fp, fn=fn), ml.f_beta(tp=tp, fp=fp, fn=fn, beta=2)], [f, f2])
    agree([ml.f1_from_rates(precision=p, recall=r, beta=beta) for beta in (1, 2)], [f, f2])
    agree([ml.precision_from_f1(f1=f, recall=r), ml.recall_from_f1(f1=f, precision=p)], [p, r])
    agree(ml.errors_from_f1(f1=f, tp=tp), fp + fn)
    agree(ml.precision_from_rates(tpr=r, fpr=1 - r0, prevalence=y.mean()), p)
    agree(ml.accuracy_from_rates(tpr=r, fpr=1 - r0, prevalence=y.mean()), right)
    agree(ml.harmonic_mean([p, r, r0]), stats.hmean([p, r, r0]))


def test_f1_is_zero_with_no_true_positives_and_solves_back_at_a_recall_of_one():
    assert ml.f1(tp=0, fp=0, fn=3) == ml.harmonic_mean([0, 0.5]) == 0
    assert ml.recall_from_f1(f1=2 / 11, precision=0.1) == pytest.approx(1)


def test_averages_agree_with_scikit_learn(rng):
    y, guess = rng.choice(list("abcd"), 80), rng.choice(list("abcd"), 80)
    confusion = ml.confusion_matrix(y, guess)
    agree(confusion, metrics.confusion_matrix(y, guess))
    order = list("dacb")
    agree(
        ml.confusion_matrix(y, guess, classes=order),
        metrics.confusion_matrix(y, guess, labels=order),
    )
    tn, fp, fn, tp = metrics.multilabel_confusion_matrix(y, guess).reshape(-1, 4).T
    agree([ml.true_positives(confusion), ml.false_positives(confusion)], [tp, fp])
    agree([ml.true_negatives(confusion), ml.false_negatives(confusion)], [tn, fn])
    agree(ml.confusion_accuracy(confusion), metrics.accuracy_score(y, guess))
    agree(ml.weighted_f1(tp=tp, fp=fp, fn=fn), metrics.f1_score(y, guess, average="weighted"))
    macro = (
        ml.macro_precision(tp=tp, fp=fp),
        ml.macro_recall(tp=tp, fn=fn),
        ml.macro_f1(tp=tp, fp=fp, fn=fn),
    )
    agree(macro, metrics.precision_recall_fscore_support(y, guess, average="macro")[:3])
    tp, fp, fn = tp[:3], fp[:3], fn[:3]  # over all classes the three would be one number
    micro = (
        ml.micro_precision(tp=tp, fp=fp),
        ml.micro_recall(tp=tp, fn=fn),
        ml.micro_f1(tp=tp, fp=fp, fn=fn),
    )
    agree(
        micro,
        metrics.precision_recall_fscore_support(y, guess, average="micro", labels=list("abc"))[:3],
    )


def test_curves_with_tied_scores_agree_with_scikit_learn(rng):
    y, scores = both_classes(rng, 40), rng.integers(0, 11, 40) / 10
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    precisions, recalls, _ = metrics.precision_recall_curve(y, scores)
    agree(ml.roc_points(y, scores).T, [fpr, tpr])
    agree(ml.pr_points(y, scores).T, [recalls[-2::-1], precisions[-2::-1]])
    agree(ml.roc_auc(2 * y - 1, scores), metrics.roc_auc_score(y, scores))
    agree(ml.average_precision(y == 1, scores), metrics.average_precision_score(y, scores))
    agree(ml.trapezoid_area(np.column_stack([fpr, tpr])), metrics.auc(fpr, tpr))
    agree(ml.pr_baseline(y), precisions[0])
    tn, fp, fn, tp = metrics.confusion_matrix(y, scores >= 0.5).ravel()
    assert ml.counts_at_threshold(y, scores, 0.5) == [tp, fp, fn, tn]
    gaps = np.subtract.outer(scores[y == 1], scores[y == 0])
    assert ml.ranked_pairs(y, scores) == [np.sum(gaps > 0), np.sum(gaps == 0), np.sum(gaps < 0)]


def test_dominance_agrees_with_a_fine_sampling_of_both_curves(rng):
    grid = np.linspace(1e-4, 1 - 1e-4, 2000)
    for _ in range(25):
        a, b = (ml.roc_points([0, 0, 0, 1, 1, 1], rng.integers(0, 5, 6)) for _ in "ab")
        gaps = np.interp(grid, *a.T) - np.interp(grid, *b.T)
        above, below = gaps.max() > 1e-9, gaps.min() < -1e-9
        assert ml.roc_dominates(a, b) == (above and not below)
        assert ml.roc_curves_cross(a, b) == (above and below)


def test_a_large_array_is_scored_and_checked_as_a_small_one_is(rng):
    y, scores = rng.integers(0, 2, 20_000), rng.random(20_000).round(3)
    agree(ml.roc_auc(y, scores), metrics.roc_auc_score(y, scores))
    scores[-1] = np.nan
    with pytest.raises(ml.UndefinedError, match="finite"):
        ml.roc_auc(y, scores)
