"""Marks to all and a set mark leave nothing behind once they are taken back."""

import pytest
from django.utils import timezone

from quizbank.answers.models import Answer
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    hand_in,
    keyed_answers,
    repair,
    score_of,
    set_mark,
    sit_again,
    take_back,
    true_answers,
)
from tests.support.bank import CHAIN, Practising
from tests.support.cast import signed_in


@pytest.mark.parametrize(
    ("answered", "awarded", "earned"), [(["total"], "triple", 1), (["total", "triple"], "", 2)]
)
def test_the_kept_mark_is_what_the_answers_earned_under_the_old_key(
    instructor, course, quiz, faulty, correct, student, classmate, answered, awarded, earned
):
    def typing(values):
        return {part: keyed_answers(values)[part] for part in answered}

    graded = answer(quiz, student, typing)
    running = answer(quiz, classmate, typing, timezone.now(), submit=False)
    repair(instructor, course, faulty, "award", awarded_part=awarded)
    correct()
    repair(instructor, course, faulty, never_lower="on")
    assert score_of(graded) == 2
    repair(instructor, course, faulty, "unaward")
    assert (score_of(graded), hand_in(running)) == (earned, earned)


@pytest.mark.parametrize("set_first", [False, True])
def test_a_mark_is_kept_beneath_a_set_mark_through_a_reopening(
    instructor, course, quiz, faulty, correct, student, set_first
):
    attempt = answer(quiz, student, keyed_answers)
    correct()
    steps = [
        lambda: repair(instructor, course, faulty, never_lower="on"),
        lambda: set_mark(instructor, attempt, "1.5").apply(),
    ]
    for step in steps[::-1] if set_first else steps:
        step()
    assert sit_again(attempt) == 1.5
    set_mark(instructor, attempt, "").apply()
    assert score_of(attempt) == 2


def test_retries_in_practice_come_back(instructor, course, correct, student):
    template = correct().template
    question = Practising(signed_in(student), template)
    question.answer(total="5", triple="7")
    question.answer(**true_answers(question.values))
    repair(instructor, course, template, "award", practice="on")
    repair(instructor, course, template, "unaward", practice="on")
    tries = Answer.objects.current().values_list("try_number", "status")
    assert sorted(tries) == 2 * [(1, "incorrect")] + 2 * [(2, "correct")]


def standing_tries(part):
    tries = Answer.objects.current().filter(part=part).order_by("try_number")
    return list(tries.values_list("status", flat=True))


def test_a_struck_retry_comes_back_when_the_correction_is_undone(
    instructor, course, correct, student
):
    template = correct().template
    question = Practising(signed_in(student), template)
    question.answer(total=keyed_answers(question.values)["total"])
    question.answer(total=true_answers(question.values)["total"])
    for source, tries in 2 * [(WRONG_CHAIN, ["correct"]), (CHAIN, ["incorrect", "correct"])]:
        correct(source)
        repair(instructor, course, template, practice="on")
        assert standing_tries("total") == tries


def test_follow_through_from_a_try_that_they_went_back_to_outlasts_a_regrade(
    instructor, course, correct, student
):
    template = correct().template
    question = Practising(signed_in(student), template)
    for boxes in ({"total": 5}, {"total": 6}, {"total": 5, "triple": 15}):
        question.answer(**boxes)
    correct(CHAIN.replace("Take", "Consider"))
    for remedy in ("version", "award", "unaward"):
        repair(instructor, course, template, remedy, practice="on")
    assert standing_tries("triple") == ["follow_through"]


def test_a_wrong_answer_stays_wrong_once_marks_to_all_are_taken_back(
    instructor, course, correct, student
):
    template = correct().template
    question = Practising(signed_in(student), template)
    for boxes in ({"total": 5}, {"total": 6, "triple": 15}):
        question.answer(**boxes)
    assert standing_tries("triple") == ["incorrect"]
    for remedy in ("award", "unaward"):
        repair(instructor, course, template, remedy, practice="on")
    assert standing_tries("triple") == ["incorrect"]


def test_a_take_back_is_called_one_throughout(instructor, course, quiz, faulty, correct, student):
    answer(quiz, student, true_answers)
    correct()
    repair(instructor, course, faulty)
    previewed = take_back(instructor)
    assert "<h1>Take back: Mark with version 2 <" in previewed.page
    assert ">Take it back</button>" in previewed.page
    assert "The fix is taken back." in previewed.client.get(previewed.apply().url).text
