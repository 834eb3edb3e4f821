from random import Random

import pytest

from grading.mastery import Learner, Need, need_of, observe, weakest

from .support import DAY, Student, random_history


def after(outcomes, **details):
    student = Student()
    for outcome in outcomes:
        student.answer(outcome == "+", **details)
    return need_of(student.learner.record("gini"), student.now)


@pytest.mark.parametrize(
    ("outcomes", "expected"),
    [
        ("", Need.START),
        ("+", Need.EVIDENCE),
        ("+++", Need.EVIDENCE),
        ("++++++", Need.FINISH),
        ("++++++++", Need.NOTHING),
        ("-", Need.REPAIR),
        ("-+", Need.REPAIR),
        ("-++++", Need.EVIDENCE),
        ("++-++-+", Need.REPAIR),
        ("++++++-", Need.REPAIR),
    ],
)
def test_a_need_follows_from_the_answers(outcomes, expected):
    assert after(outcomes) is expected


def test_repeating_one_template_is_never_called_nearly_mastered():
    assert after("+" * 30, template="only") is Need.EVIDENCE


def test_only_topics_with_errors_are_weak_and_the_worst_and_latest_lead():
    student = Student()
    student.master("due")
    student.now += 5 * DAY
    answers = {"failing": "--", "older": "-", "newer": "-", "begun": "+", "slipped": "++++-"}
    for topic, outcomes in answers.items():
        for outcome in outcomes:
            student.answer(outcome == "+", topic=topic)
    topics = ["new", "due", "slipped", "begun", "older", "newer", "failing"]
    assert weakest(student.learner, topics) == ["failing", "newer", "older", "slipped"]


@pytest.mark.parametrize("seed", range(5))
def test_weak_needs_an_error_and_nothing_is_going_well_just_after_one(seed):
    learner, erred = Learner(), set()
    for shared, answer in random_history(Random(seed), 100):
        learner = observe(learner, shared, answer).learner
        if not answer.correct:
            erred.add(answer.topic)
            assert need_of(learner.record(answer.topic), answer.at) is not Need.EVIDENCE
        assert set(weakest(learner, learner.topic_rows)) <= erred
