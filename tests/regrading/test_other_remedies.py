from fractions import Fraction

import pytest
from django.utils import timezone

from quizbank.bank.versions import publish
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import settle
from tests.quizzes.conftest import THIRDS
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    answer,
    keyed_answers,
    preview,
    record_of,
    repair,
    score_of,
    set_mark,
    true_answers,
)
from tests.support.bank import Practising
from tests.support.cast import signed_in


def test_a_wider_range_takes_in_only_what_lies_within_it(
    instructor, course, topics, student, classmate
):
    template = publish(THIRDS, owner=None).template
    quiz = make_quiz(course, [template])
    near = answer(quiz, student, lambda values: {"third": f"{values['n'] // 3}.3"})
    far = answer(quiz, classmate, lambda values: {"third": f"{values['n'] // 3}.4"})

    repair(instructor, course, template, "widen", ranged_part="third", tolerance="0.05")

    assert (score_of(near), score_of(far)) == (2, 0)
    assert (record_of(student, "gini").right, record_of(classmate, "gini").right) == (1, 0)
    narrower = preview(instructor, course, template, "widen", ranged_part="third", tolerance="0.02")
    assert "This would change nothing" in narrower.page


@pytest.mark.parametrize("tolerance", ["", "0", "-1", "wide", "1e99", "1/0"])
def test_a_range_must_be_a_positive_number(instructor, course, faulty, tolerance):
    page = preview(
        instructor, course, faulty, "widen", ranged_part="total", tolerance=tolerance
    ).page
    assert 'id="id_tolerance_error"' in page


def test_marks_to_all_reach_blank_answers_and_say_nothing_of_mastery(
    instructor, course, quiz, faulty, student, classmate
):
    blank, lucky = answer(quiz, student, lambda _: {}), answer(quiz, classmate, keyed_answers)
    assert record_of(classmate).answers == 2

    repair(instructor, course, faulty, "award")

    assert (score_of(blank), score_of(lucky)) == (2, 2)
    assert record_of(student).answers == record_of(classmate).answers == 0
    assert "Marks given to all" in signed_in(student).get(f"/quizzes/results/{blank.pk}/").text


def test_marks_for_one_part_reach_an_attempt_under_way(instructor, course, quiz, faulty, student):
    now = timezone.now()
    attempt = answer(quiz, student, lambda _: {"total": "5", "triple": "7"}, now, submit=False)
    repair(instructor, course, faulty, "award", awarded_part="total")
    save(attempt, [], now, submit=True)
    assert settle(attempt, now).score == 1
    assert (record_of(student).answers, record_of(student).right) == (1, 0)


def test_marks_to_all_take_practice_out_of_mastery(instructor, course, faulty, student):
    question = Practising(signed_in(student), faulty)
    question.answer(**true_answers(question.values))
    repair(instructor, course, faulty, "award", practice="on")
    assert record_of(student).answers == 0
    assert "Marks given to all" in question.page()


def test_an_override_outlasts_a_regrade_until_it_is_taken_back(
    instructor, course, quiz, faulty, correct, student, classmate
):
    attempt, other = answer(quiz, student, true_answers), answer(quiz, classmate, true_answers)
    set_mark(instructor, attempt, "4/3").apply()
    assert (score_of(attempt), score_of(other)) == (Fraction(4, 3), 1)
    assert record_of(student).right == 0
    correct()
    repair(instructor, course, faulty)
    assert score_of(attempt) == Fraction(4, 3)
    set_mark(instructor, attempt, "").apply()
    assert score_of(attempt) == 2


def test_an_override_lies_within_the_marks_on_offer(instructor, quiz, student):
    attempt = answer(quiz, student, true_answers)
    assert "Give from 0 to 2 marks." in set_mark(instructor, attempt, "2.5").page
