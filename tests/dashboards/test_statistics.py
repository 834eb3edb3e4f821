from random import Random

import numpy as np
import pytest
from scipy import stats

from quizbank.dashboards import statistics


def papers(students, questions):
    rng = Random(1)
    abilities = [rng.random() for _ in range(students)]
    return [[float(rng.random() < able) for _ in range(questions)] for able in abilities]


def test_reliability_equals_hoyts_analysis_of_variance():
    marks = np.array(papers(40, 6)) * [1, 1, 2, 2, 1, 3]
    between = 6 * ((marks.mean(1) - marks.mean()) ** 2).sum() / 39
    residual = marks - marks.mean(0) - marks.mean(1)[:, None] + marks.mean()
    error = (residual**2).sum() / (39 * 5)
    assert statistics.reliability(marks.tolist()) == pytest.approx(1 - error / between)


def test_discrimination_of_a_right_or_wrong_question_is_the_point_biserial():
    first, rest = zip(*((row[0], sum(row[1:])) for row in papers(40, 6)), strict=True)
    expected = stats.pointbiserialr(first, rest).statistic
    assert statistics.discrimination(first, rest) == pytest.approx(expected)


def test_facility_is_the_mean_share_even_below_zero():
    assert statistics.facility([1, 1, 0.5, 0, -0.5]) == pytest.approx(0.4)


def test_nothing_is_reported_from_too_little_data():
    assert statistics.facility([1] * 4) is None
    assert statistics.median_seconds([30] * 4) is None
    assert statistics.discrimination(range(19), range(19)) is None
    assert statistics.reliability(papers(19, 6)) is None
    assert statistics.reliability(papers(40, 2)) is None


def test_nothing_is_reported_when_everyone_scores_alike():
    assert statistics.discrimination([1 / 3] * 30, range(30)) is None
    assert statistics.reliability([[0.1, 0.2, 0.7]] * 30) is None


@pytest.mark.parametrize("students", [20, 100, 1000])
def test_a_question_is_backwards_only_beyond_luck(students):
    def correlation(chance):
        t = stats.t.ppf(chance, students - 2)
        return t / np.sqrt(students - 2 + t**2)

    assert statistics.is_backwards(correlation(0.005), students)
    assert not statistics.is_backwards(correlation(0.02), students)
    assert not statistics.is_backwards(None, 0)


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        (2, "bbbbbc", "5 of 8 of the strongest students gave the same wrong answer"),
        (1, "abcdefg", "7 of 8 of the strongest students were marked wrong"),
    ],
)
def test_a_key_is_doubted_when_strong_students_disagree_with_it(right, wrong, words):
    assert words in statistics.doubt_about_key(right, wrong)


@pytest.mark.parametrize(("right", "wrong"), [(0, "bbbbbb"), (3, "abcde"), (4, "bbbbb"), (9, "")])
def test_a_key_is_not_doubted_on_few_students_or_a_merely_hard_question(right, wrong):
    assert statistics.doubt_about_key(right, wrong) == ""
