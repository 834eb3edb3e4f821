"""What the instructor and each student are told of a repair."""

from django.utils import timezone

from quizbank.quizzes.models import Release
from quizbank.quizzes.releasing import release
from tests.quizzes.sitting import at, make_quiz
from tests.regrading.repairing import (
    REASON,
    answer,
    hand_in,
    keyed_answers,
    preview,
    repair,
    true_answers,
)
from tests.support.bank import CHAIN
from tests.support.cast import signed_in


def told(attempt):
    client = signed_in(attempt.student)
    return client.get(f"/quizzes/results/{attempt.pk}/").text + client.get("/reports/").text


def test_a_kept_mark_is_named_in_the_preview_the_log_and_the_results(
    instructor, course, quiz, faulty, correct, student, classmate
):
    kept = answer(quiz, student, keyed_answers)
    answer(quiz, classmate, true_answers)
    correct()
    previewed = preview(instructor, course, faulty, never_lower="on")
    listed = previewed.page.split('id="kept"')[1]
    assert ('"row">Student<' in listed, "Classmate" in listed) == (True, False)
    assert "Stays at <strong>2</strong> instead of falling to 1" in listed
    log = previewed.client.get(previewed.apply().url).text
    assert log.count("Kept from falling to 1") == 1
    assert "stayed at 2 instead of falling to 1" in told(kept)


def test_a_take_back_is_told_only_to_those_whom_it_touched(
    instructor, course, quiz, faulty, correct, student, classmate
):
    kept = answer(quiz, student, keyed_answers)
    running = answer(quiz, classmate, true_answers, timezone.now(), submit=False)
    correct()
    repair(instructor, course, faulty, never_lower="on")
    preview(instructor, course, faulty, "unkeep").apply("Kept in error.")
    assert hand_in(running) == 2
    early, late = told(kept), told(running)
    assert ("went from 2 to 1" in early, "Kept in error." in early) == (True, True)
    assert (REASON in late, "went from" in late, "Kept in error." in late) == (True, False, False)


def test_marks_given_and_taken_back_before_scores_are_shown_leave_no_note(
    instructor, course, faulty, student
):
    quiz = make_quiz(course, [faulty], show_scores=Release.HELD, show_solutions=Release.HELD)
    attempt = answer(quiz, student, true_answers)
    repair(instructor, course, faulty, "award")
    repair(instructor, course, faulty, "unaward")
    release(quiz, at(5), solutions=True)
    page = told(attempt)
    assert ("data-score" in page, "arked again" in page) == (True, False)


def test_the_preview_warns_when_only_what_a_part_asks_is_reworded(
    instructor, course, quiz, faulty, correct, student
):
    answer(quiz, student, true_answers)
    correct(CHAIN.replace("What is their sum?", "Add them."))
    page = preview(instructor, course, faulty).page
    assert all(words in page for words in ("wording differs", "What is their sum?", "Add them."))
