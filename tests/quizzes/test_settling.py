from fractions import Fraction
from random import Random

import pytest

from quizbank.answers.mastery import history_of, learner_of, replay
from quizbank.answers.models import Answer, Mastery
from quizbank.courses.models import Membership
from quizbank.quizzes.listing import statuses
from quizbank.quizzes.models import Attempt, Release
from quizbank.quizzes.releasing import answers_open_to, release
from quizbank.quizzes.settling import settle, settle_quiz, settle_some
from quizbank.quizzes.starting import Request, start
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import at, make_quiz, sit


def released(student):
    return Attempt.objects.values_list("scores_released", "solutions_released").get(student=student)


def test_the_chore_grades_an_abandoned_attempt_from_what_was_saved(quiz, student):
    sit(quiz, student, right=[0, 2], submit=False)
    settle_some(at(30, 10))
    assert Attempt.objects.get().ended_at is None
    settle_some(at(30, 11))
    attempt = Attempt.objects.get()
    assert (attempt.score, attempt.ended_at, attempt.submitted) == (4, at(30), False)
    assert len(history_of(student.pk)) == 4


def test_two_servers_that_grade_at_once_log_each_answer_once(quiz, student):
    one = sit(quiz, student, right=[0], submit=False)
    other = Attempt.objects.get()
    assert settle(one, at(31)).score == settle(other, at(31)).score == 2
    assert Answer.objects.count() == Mastery.objects.get().steps == 4


def test_two_servers_that_release_at_once_move_mastery_once(course, small_bank, student):
    quiz = make_quiz(course, small_bank.values(), show_scores=Release.HELD)
    sit(quiz, student, right=[0, 1], wrong=[2])
    assert not Mastery.objects.exists()
    assert not Answer.objects.exclude(step=None).exists()
    release(quiz, at(60), solutions=False)
    for copy in [Attempt.objects.get(), Attempt.objects.get()]:
        settle(copy, at(60))
    assert [answer.step for answer in history_of(student.pk)] == [1, 2, 3, 4]
    assert learner_of(student.pk).dump() == replay(history_of(student.pk)).dump()


def test_release_at_closing_waits_for_a_student_with_extra_time(
    course, small_bank, student, classmate
):
    at_close = {"show_scores": Release.AT_CLOSE, "show_solutions": Release.AT_CLOSE}
    quiz = make_quiz(course, small_bank.values(), closes_at=at(30), **at_close)
    Membership.objects.filter(user=classmate).update(time_factor=Fraction(4, 3))
    early = sit(quiz, student, right=[0])
    sit(quiz, classmate, submit=False)
    for minute in (29, 35):
        settle_some(at(minute))
        settle(early, at(minute))
        assert released(student) == (False, False)
    for _ in range(3):
        settle_some(at(41))
    assert released(student) == released(classmate) == (True, True)
    assert len(history_of(student.pk)) == 4


def test_solutions_never_come_before_scores_and_may_come_after(course, small_bank, student):
    quiz = make_quiz(course, small_bank.values(), show_scores=Release.HELD)
    sit(quiz, student, right=[0])
    assert released(student) == (False, False)
    quiz.show_solutions = Release.HELD
    quiz.save()
    release(quiz, at(1), solutions=False)
    assert released(student) == (True, False)
    assert not answers_open_to(student).exists()
    release(quiz, at(2), solutions=True)
    assert released(student) == (True, True)
    assert answers_open_to(student).count() == 4


def test_settling_a_quiz_says_how_much_it_left_undone(quiz, student, classmate):
    for person in (student, classmate):
        sit(quiz, person, right=[0], submit=False)
    assert settle_quiz(quiz, at(31), seconds=-1) == 2
    assert settle_quiz(quiz, at(31), seconds=None) == 0
    assert [attempt.score for attempt in quiz.attempts.all()] == [2, 2]


def test_release_at_closing_waits_out_the_grace_of_the_last_attempt(
    course, small_bank, student, classmate
):
    at_close = {"show_scores": Release.AT_CLOSE, "show_solutions": Release.AT_CLOSE}
    quiz = make_quiz(course, small_bank.values(), closes_at=at(30), **at_close)
    early = sit(quiz, student)
    sit(quiz, classmate, submit=False)
    assert not settle(early, at(30, 10)).scores_released
    assert settle(early, at(30, 11)).solutions_released


def test_no_attempt_is_named_as_counting_while_another_is_withheld(course, small_bank, student):
    quiz = make_quiz(course, small_bank.values(), attempts_allowed=2)
    first = sit(quiz, student, right=[0])
    assert statuses(student, [quiz], at(1))[0].counted == first
    quiz.show_scores = quiz.show_solutions = Release.HELD
    quiz.save()
    sit(quiz, student, right=[0, 1], now=at(2))
    assert statuses(student, [quiz], at(3))[0].counted is None


@pytest.fixture
def closing(course, small_bank, student):
    """A quiz that closes at 12:30 and then shows its solutions. Only `student` has sat it."""
    quiz = make_quiz(course, small_bank.values(), closes_at=at(30), show_solutions=Release.AT_CLOSE)
    sit(quiz, student)
    return quiz


def test_release_at_closing_waits_for_a_start_that_is_in_the_queue(closing, student, classmate):
    Membership.objects.filter(user=classmate).update(time_factor=Fraction(4, 3))
    settle_some(at(30, 2))
    assert start(closing, classmate, at(30, 4), Random(1), Request(at(29, 58))).deadline == at(40)
    settle_some(at(39))
    assert released(student) == (True, False)
    settle_some(at(41))
    assert released(student) == (True, True)


def test_nobody_starts_once_closing_has_released_the_solutions(closing, student, classmate):
    settle_some(at(31))
    assert released(student) == (True, True)
    with pytest.raises(Refused, match="other dates"):
        start(closing, classmate, at(31, 1), Random(1), Request(at(29, 58)))
