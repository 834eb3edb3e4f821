"""Giving up and failing after help move no score, but they do move the advice."""

import pytest

from grading.mastery import Level, Need, need_of, standing
from quizbank.answers.mastery import learner_of, rebuild_mastery
from quizbank.answers.models import Mastery
from quizbank.answers.struggles import learner_to_advise
from tests.support.bank import Practising
from tests.support.cast import signed_in


@pytest.fixture
def ask(student, small_bank):
    client = signed_in(student)
    return lambda: Practising(client, small_bank["product"])


def solve(question):
    question.answer(product=question.values["a"] * question.values["b"])


def need(student):
    return need_of(learner_to_advise(student.pk).record("gini"), 0)


def test_failing_after_hints_makes_a_topic_weak_until_right_answers_follow(student, ask):
    solve(ask())
    before = learner_of(student.pk)
    for _ in range(5):
        question = ask()
        question.send(hint=1)
        question.answer(product=1)
        question.answer(product=2)
    rebuild_mastery(student.pk)
    assert learner_of(student.pk) == before
    assert len(Mastery.objects.get().struggles) == 5
    assert need(student) is Need.REPAIR
    for _ in range(14):
        solve(ask())
    assert need(student) is not Need.REPAIR


def test_giving_up_brings_the_question_back_and_starts_no_score(student, ask, small_bank):
    ask().send(solution="show")
    learner = learner_to_advise(student.pk)
    assert need(student) is Need.REPAIR
    assert [miss.template for miss in learner.misses] == [str(small_bank["product"].pk)]
    assert standing(learner, "gini", 0).level is Level.NOT_STARTED
    solve(ask())
    assert learner_to_advise(student.pk).misses == []


def test_a_counted_miss_or_a_success_after_a_hint_adds_no_struggle(ask):
    missed, helped = ask(), ask()
    missed.answer(product=1)
    missed.send(solution="show")
    helped.send(hint=1)
    solve(helped)
    assert Mastery.objects.get().struggles == []
