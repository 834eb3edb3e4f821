"""The same answers earn the same marks, whether they are graded before a repair or after it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from quizbank.answers.mastery import history_of
from quizbank.bank.versions import publish
from quizbank.quizzes.interventions import accept_late_saves
from quizbank.quizzes.models import Attempt, Item
from quizbank.quizzes.releasing import release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.teaching.building import duplicate
from tests.quizzes.conftest import THIRDS
from tests.quizzes.sitting import NOON, change, make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    hand_in,
    keyed_answers,
    nothing,
    preview,
    publish_copy,
    record_of,
    repair,
    roughly,
    score_of,
    sit_again,
    take_back,
    true_answers,
)
from tests.support.bank import CHAIN
from tests.support.cast import signed_in


def test_marks_to_all_reach_a_later_start_until_they_are_taken_back(
    instructor, course, faulty, student, classmate
):
    quiz = make_quiz(course, [faulty], attempts_allowed=2)
    early = answer(quiz, student, nothing)
    repair(instructor, course, faulty, "award", never_lower="on")
    late = answer(quiz, classmate, keyed_answers)
    again = answer(quiz, student, nothing)
    assert (score_of(early), again.score, record_of(classmate).answers) == (2, 2, 0)
    pages = [signed_in(student).get(f"/quizzes/results/{each.pk}/").text for each in (early, again)]
    assert ["from 0 to 2" in page for page in pages] == [True, False]
    assert "before this attempt's score was shown" in pages[1]

    repair(instructor, course, faulty, "unaward", never_lower="on")
    assert [score_of(each) for each in (early, again, late)] == [0, 0, 2]
    assert record_of(classmate).right == 2
    assert answer(quiz, classmate, nothing).score == 0


def test_a_repair_spares_a_quiz_that_nobody_has_sat_and_a_duplicate(
    instructor, course, quiz, faulty, student
):
    next_week = make_quiz(course, [faulty])
    answer(quiz, student, nothing)
    repair(instructor, course, faulty, "award")
    copy = duplicate(quiz, course, NOON)
    course.quizzes.update(published=True)
    assert [answer(each, student, nothing).score for each in (next_week, copy)] == [0, 0]


def test_a_wider_range_reaches_a_later_start_until_it_is_taken_back(
    instructor, course, topics, student, classmate
):
    template = publish(THIRDS, owner=instructor).template
    quiz = make_quiz(course, [template], attempts_allowed=2)
    early = answer(quiz, student, roughly)
    repair(instructor, course, template, "widen", ranged_part="third", tolerance="0.05")
    late = answer(quiz, classmate, roughly)
    assert (score_of(early), late.score, record_of(classmate, "gini").right) == (2, 2, 1)
    assert answer(quiz, student, lambda values: {"third": f"{values['n'] // 3}.4"}).score == 0

    take_back(instructor).apply()
    assert (score_of(early), score_of(late), answer(quiz, classmate, roughly).score) == (0, 0, 0)


@pytest.mark.parametrize(("taken_back", "score"), [(False, 2), (True, 1)])
def test_never_lower_covers_an_attempt_under_way_until_it_is_taken_back(
    instructor, course, quiz, faulty, correct, student, classmate, taken_back, score
):
    graded = answer(quiz, student, keyed_answers)
    running = answer(quiz, classmate, keyed_answers, timezone.now(), submit=False)
    correct()
    repair(instructor, course, faulty, never_lower="on")
    if taken_back:
        repair(instructor, course, faulty, "unkeep", never_lower="on")
    assert (score_of(graded), hand_in(running), record_of(classmate).right) == (score, score, 0)


def test_never_lower_covers_a_late_save_accepted_afterwards(
    instructor, course, quiz, faulty, correct, student
):
    attempt = answer(quiz, student, nothing)
    values = questions_of(attempt)[0].variant.reopen().values
    later = attempt.ended_at + timedelta(seconds=1)
    save(attempt, [change(0, later, **keyed_answers(values))], later)
    correct()
    repair(instructor, course, faulty, never_lower="on")
    accept_late_saves(attempt, later)
    assert score_of(attempt) == 2


def test_a_correction_does_not_undo_a_version_published_since(
    instructor, course, quiz, faulty, correct, student, classmate
):
    answer(quiz, student, true_answers)
    correct()
    repair(instructor, course, faulty)
    correct(CHAIN.replace("answer: a + b", "answer: a + b + 1"))
    late = answer(quiz, classmate, lambda values: {"total": str(values["a"] + values["b"] + 1)})
    assert late.score == 1


def test_a_copy_corrects_what_a_pool_draws_later_and_inherits_marks_to_all(
    instructor, course, topics, student, classmate
):
    built_in = publish(WRONG_CHAIN, owner=None).template
    named, pooled = make_quiz(course, [built_in]), make_quiz(course, [])
    Item.objects.create(quiz=pooled, topic=built_in.topic, marks=2)
    for quiz in (named, pooled):
        answer(quiz, student, nothing)
    repair(instructor, course, built_in, "award", awarded_part="triple", quiz=named.pk)
    elsewhere = CHAIN.replace("id: chain", "id: mine").replace("topic: entropy", "topic: gini")
    repair(instructor, course, built_in, version=publish_copy(elsewhere, built_in, instructor).pk)

    assert answer(named, classmate, nothing).score == 1
    assert answer(pooled, classmate, true_answers).score == 2
    assert record_of(classmate, "gini").right == 2


def test_there_is_nothing_to_take_back_before_a_repair(instructor, course, faulty):
    assert "Take back" not in preview(instructor, course, faulty, edit=1).page


def test_a_version_that_mends_a_typo_keeps_a_wider_range(
    instructor, course, topics, student, classmate
):
    template = publish(THIRDS, owner=instructor).template
    quiz = make_quiz(course, [template])
    early = answer(quiz, student, roughly)
    repair(instructor, course, template, "widen", ranged_part="third", tolerance="0.05")
    publish(THIRDS.replace("title: A third", "title: One third"), owner=instructor)
    previewed = preview(instructor, course, template)
    assert "still holds" in previewed.page
    assert previewed.apply().status_code == 302
    assert (score_of(early), answer(quiz, classmate, roughly).score) == (2, 2)


def test_corrected_weights_reach_earlier_and_later_starts(
    instructor, course, quiz, correct, faulty, student, classmate
):
    def total(values):
        return {"total": true_answers(values)["total"]}

    early = answer(quiz, student, total)
    correct(CHAIN.replace("answer: a + b", "answer: a + b\n    marks: 3"))
    repair(instructor, course, faulty)
    assert (score_of(early), answer(quiz, classmate, total).score) == (1.5, 1.5)


def test_a_mark_kept_from_new_weights_survives_a_reopening(
    instructor, course, quiz, faulty, correct, student
):
    attempt = answer(quiz, student, lambda values: {"total": keyed_answers(values)["total"]})
    correct(WRONG_CHAIN.replace("answer: 3 * total", "answer: 3 * total\n    marks: 3"))
    repair(instructor, course, faulty, never_lower="on")
    assert sit_again(attempt) == 1


def test_parts_move_mastery_in_order_though_a_regrade_came_before_the_release(
    instructor, course, faulty, correct, student
):
    quiz = make_quiz(course, [faulty], show_scores="held")
    attempt = answer(quiz, student, lambda values: true_answers(values) | {"triple": "7"})
    correct()
    repair(instructor, course, faulty)
    release(quiz, timezone.now(), solutions=False)
    settle(Attempt.objects.get(pk=attempt.pk), timezone.now())
    assert [each.status for each in history_of(student.pk)] == ["correct", "incorrect"]
