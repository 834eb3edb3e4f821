import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizbank.answers.log import OvertakenError
from quizbank.answers.mastery import rebuild_mastery
from quizbank.answers.models import Answer, Ruling
from quizbank.answers.replaying import replay_all
from quizbank.courses.models import Membership
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.regrading import applying
from quizbank.regrading.applying import store
from quizbank.regrading.forms import proposed
from quizbank.regrading.planning import make_plan
from quizbank.regrading.reach import Reach
from tests.quizzes.sitting import change, make_quiz
from tests.regrading.repairing import (
    answer,
    hand_in,
    nothing,
    preview,
    record_of,
    repair,
    score_of,
    true_answers,
)
from tests.support.bank import Practising
from tests.support.cast import make_user, signed_in


def test_a_double_submit_applies_once(instructor, course, quiz, faulty, correct, student):
    answer(quiz, student, true_answers)
    correct()
    previewed = preview(instructor, course, faulty)
    assert previewed.apply().url == previewed.apply().url
    assert (Ruling.objects.count(), Answer.objects.count()) == (1, 4)


def test_a_repair_needs_a_reason(instructor, course, quiz, faulty, student):
    answer(quiz, student, true_answers)
    assert "is required" in preview(instructor, course, faulty, "award").apply(" ").text
    assert not Ruling.objects.exists()


def test_a_preview_that_is_out_of_date_is_shown_afresh_with_the_reason_kept(
    instructor, course, quiz, faulty, student, classmate
):
    attempt = answer(quiz, student, true_answers)
    previewed = preview(instructor, course, faulty, "award")
    answer(quiz, classmate, true_answers)

    refused = previewed.apply("It was unclear.")

    assert (refused.status_code, score_of(attempt)) == (409, 1)
    assert all(text in refused.text for text in ("have changed", "Classmate", "It was unclear."))
    previewed.page = refused.text
    assert previewed.apply().status_code == 302
    assert score_of(attempt) == 2


def test_a_submission_that_the_fix_does_not_move_needs_no_new_preview(
    instructor, course, quiz, faulty, correct, student, classmate
):
    attempt = answer(quiz, student, true_answers)
    blank = answer(quiz, classmate, nothing, submit=False)
    correct()
    previewed = preview(instructor, course, faulty)
    hand_in(blank)
    Practising(signed_in(student), faulty).answer(total="5")
    assert (previewed.apply().status_code, score_of(attempt)) == (302, 2)


def test_nor_does_one_that_arrives_while_the_fix_is_being_applied(
    instructor, course, quiz, faulty, correct, student, classmate, monkeypatch
):
    attempt = answer(quiz, student, true_answers)
    blank = answer(quiz, classmate, nothing, submit=False)
    correct()
    previewed = preview(instructor, course, faulty)
    monkeypatch.setattr(applying, "store", lambda *plan: (hand_in(blank), store(*plan)))
    assert (previewed.apply().status_code, score_of(attempt)) == (302, 2)


@pytest.fixture
def worked_out(instructor, course, faulty, correct):
    """Works a correction out, and returns the step that stores it."""

    def work_out():
        now = timezone.now()
        plan = make_plan(
            *proposed(Reach(faulty, course, practice=True), "version", "", version=correct()), now
        )
        replayed = replay_all(plan.rewrites, now, whole=True)
        return lambda: store(plan, replayed)

    return work_out


@pytest.mark.parametrize("meanwhile", ["submits", "sits it all", "retries", "is reopened"])
def test_nothing_is_written_if_an_answer_changes_while_the_repair_is_worked_out(
    quiz, faulty, student, classmate, worked_out, meanwhile
):
    now = timezone.now()
    graded = answer(quiz, student, true_answers)
    running = answer(quiz, classmate, true_answers, now, submit=False)
    question = Practising(signed_in(student), faulty)
    question.answer(total="5")
    write = worked_out()
    if meanwhile == "submits":
        save(running, [], now, submit=True)
        settle(running, now)
    elif meanwhile == "sits it all":
        Quiz.objects.update(attempts_allowed=2)
        answer(quiz, student, true_answers)
    elif meanwhile == "retries":
        question.answer(total="6")
    else:
        reopen(graded, 5, now, despite_results=True)
    log = list(Answer.objects.values())

    with pytest.raises(OvertakenError):
        write()

    assert list(Answer.objects.values()) == log
    assert score_of(graded) != 2
    assert questions_of(graded)[0].variant.ruling_ids is None
    assert not Ruling.objects.exists()


def test_saves_and_other_practice_meanwhile_are_kept(
    quiz, small_bank, student, classmate, worked_out
):
    now = timezone.now()
    answer(quiz, student, true_answers)
    running = answer(quiz, classmate, true_answers, now, submit=False)
    write = worked_out()
    save(running, [change(0, timezone.now(), triple="")], now)
    Practising(signed_in(student), small_bank["product"]).answer(product="7")

    write()

    assert (record_of(student).right, record_of(student, "gini").answers) == (2, 1)
    rebuilt = rebuild_mastery(student.pk)
    assert rebuilt.before == rebuilt.after
    save(running, [], now, submit=True)
    assert settle(running, now).score == 1


def test_queries_do_not_grow_with_the_class(instructor, course, faulty):
    def queries_with(names):
        quiz = make_quiz(course, [faulty])
        for name in names:
            user = make_user(name)
            Membership.objects.create(course=course, user=user)
            answer(quiz, user, true_answers)
        with CaptureQueriesContext(connection) as queries:
            repair(instructor, course, faulty, "award", quiz=quiz.pk)
        return len(queries)

    queries_with("A")
    assert queries_with("B") == queries_with("CDEFG")
