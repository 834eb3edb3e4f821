"""An attempt's deadline follows the closing time that now applies to its student."""

from datetime import timedelta
from fractions import Fraction
from random import Random

import pytest
from django.utils import timezone

from quizbank.courses import enrolment
from quizbank.courses.signals import places_changed
from quizbank.quizzes import starting
from quizbank.quizzes.deadlines import changing_dates, extend
from quizbank.quizzes.models import Attempt, Quiz, Release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.starting import start
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import NOON, at, change, make_quiz, right_answers, sit
from tests.support.cast import signed_in

SETTINGS = {
    "title": "Week 3",
    "zone": "UTC",
    "counting": "best",
    "scheme": "parts",
    "show_scores": "end",
    "show_solutions": "held",
}


@pytest.fixture
def soon():
    """So many minutes after the present one began."""
    now = timezone.now().replace(second=0, microsecond=0)
    return lambda minutes: now + timedelta(minutes=minutes)


def typed(moment):
    return f"{moment:%Y-%m-%dT%H:%M}"


def deadlines():
    return list(Attempt.objects.order_by("pk").values_list("deadline", flat=True))


def close_at(quiz, closes_at, now):
    with changing_dates(quiz, now, may_cut=True):
        Quiz.objects.filter(pk=quiz.pk).update(closes_at=closes_at)
    quiz.refresh_from_db()


def test_an_untimed_attempt_ends_at_a_close_set_later_and_frees_the_release(
    course, small_bank, student, classmate
):
    quiz = make_quiz(course, small_bank.values(), minutes=None, show_solutions=Release.AT_CLOSE)
    sit(quiz, student, right=[0], submit=False)
    sit(quiz, classmate)
    close_at(quiz, at(60), at(5))
    settled = [settle(each, at(61)) for each in Attempt.objects.order_by("-pk")]
    assert [(each.ended_at, each.score, each.solutions_released) for each in settled] == [
        (NOON, 0, True),
        (at(60), 2, True),
    ]


def test_postponing_moves_only_what_came_from_the_close_and_keeps_an_extension(
    course, small_bank, student, classmate
):
    course.memberships.filter(user=classmate).update(time_factor=Fraction(3, 2))
    quiz = make_quiz(course, small_bank.values(), closes_at=at(35))
    sit(quiz, student, submit=False)
    extend(sit(quiz, classmate, now=at(20), submit=False), 4, at(21))
    assert deadlines() == [at(30), at(35 + 15 + 4)]
    close_at(quiz, at(40), at(22))
    assert deadlines() == [at(30), at(40 + 15 + 4)]
    close_at(quiz, None, at(23))
    assert deadlines() == [at(30), at(20 + 45 + 4)]


def test_postponing_does_not_revive_an_attempt_that_nobody_has_graded_yet(quiz, student):
    close_at(quiz, at(10), NOON)
    sit(quiz, student, submit=False)
    close_at(quiz, at(90), at(11))
    assert deadlines() == [at(10)]


def test_a_close_in_the_past_ends_attempts_now_and_no_earlier(quiz, student):
    sit(quiz, student, submit=False)
    close_at(quiz, at(5), at(5, 40))
    assert deadlines() == [at(5, 40)]


def test_a_close_that_changes_during_a_start_reaches_it(quiz, student):
    stale = Quiz.objects.get()
    close_at(quiz, at(12), NOON)
    assert start(stale, student, NOON, Random(1)).deadline == at(12)


def test_bringing_the_close_forward_names_whom_it_cuts_short_and_asks_first(
    teacher, quiz, student, classmate, soon
):
    sit(quiz, student, now=soon(-25), submit=False)
    sit(quiz, classmate, now=soon(0), submit=False)
    form = SETTINGS | {"minutes": 30, "closes_at": typed(soon(10))}
    page = teacher.post("settings", quiz.pk, **form)
    assert [person for person, _ in page.context["moved"]] == [classmate]
    assert (Quiz.objects.get().closes_at, deadlines()) == (None, [soon(5), soon(30)])
    teacher.post("settings", quiz.pk, **dict(page.context["sent"]), cut_short="yes")
    assert (Quiz.objects.get().closes_at, deadlines()) == (soon(10), [soon(5), soon(10)])


def test_an_instructor_ends_one_attempt_or_all(teacher, course, small_bank, student, classmate):
    quiz, now = make_quiz(course, small_bank.values(), minutes=None), timezone.now()
    first, _ = (sit(quiz, who, right=[0], now=now, submit=False) for who in (student, classmate))
    teacher.post("end", first.pk)
    assert [each is None for each in deadlines()] == [False, True]
    assert "Ended 1 attempt." in teacher.post("end-all", quiz.pk).text
    later = timezone.now() + timedelta(seconds=11)
    close_at(quiz, later + timedelta(days=1), timezone.now())
    assert [settle(each, later).score for each in Attempt.objects.all()] == [2, 2]


@pytest.mark.parametrize("go", [enrolment.remove_student, enrolment.leave])
def test_the_attempt_of_a_student_who_goes_ends(quiz, student, classmate, go):
    for who in (student, classmate):
        sit(quiz, who, submit=False)
    go(quiz.course, student, at(7))
    assert deadlines() == [at(7), at(30)]


def test_a_student_has_other_dates_before_starting_and_sees_them(
    teacher, course, small_bank, student, classmate, soon
):
    quiz = make_quiz(course, small_bank.values(), closes_at=soon(-60))
    own = {"who": f"student:{student.pk}", "zone": "UTC"}
    assert "Give one of these times" in teacher.post("dates", quiz.pk, **own).text
    assert "must close after" in teacher.post("dates", quiz.pk, **own, opens_at=typed(soon(1))).text
    teacher.post("dates", quiz.pk, **own, closes_at=typed(soon(20)))
    for url in (f"/quizzes/{quiz.pk}/", f"/courses/{course.pk}/"):
        assert typed(soon(20)) in signed_in(student).get(url).text
    with pytest.raises(Refused, match="closed"):
        start(quiz, classmate, soon(0), Random(1))
    assert start(quiz, student, soon(0), Random(1)).deadline == soon(20)

    other = quiz.other_dates.get().pk
    assert "cuts 1 attempt short" in teacher.post("remove-dates", quiz.pk, other=other).text
    assert deadlines() == [soon(20)]


def test_solutions_due_at_the_close_wait_for_the_last_of_the_other_dates(
    course, small_bank, student, classmate
):
    quiz = make_quiz(course, small_bank.values(), closes_at=at(60), show_solutions=Release.AT_CLOSE)
    quiz.other_dates.create(student=classmate, closes_at=at(120))
    sit(quiz, student)
    released = [settle(Attempt.objects.get(), at(m)).solutions_released for m in (61, 121)]
    assert released == [False, True]


def test_a_wait_in_the_queue_costs_neither_the_start_nor_any_of_its_time(quiz, student, classmate):
    assert start(quiz, student, at(2), Random(1), starting.Request(NOON)).deadline == at(32)
    close_at(quiz, at(40), at(3))
    assert start(quiz, classmate, at(40, 5), Random(1), starting.Request(at(39))).pk


def test_a_save_that_arrived_in_time_counts_though_the_attempt_was_graded_first(quiz, student):
    attempt = settle(sit(quiz, student, submit=False), at(30, 12))
    right = right_answers(questions_of(attempt)[0])
    save(attempt, [change(0, at(29, 59), **right)], at(30, 9))
    assert (Attempt.objects.get().score, attempt.late_saves.undecided().count()) == (2, 0)


@pytest.mark.parametrize(("open_for", "warned"), [(20, True), (30, False)])
def test_other_dates_that_cut_the_time_limit_are_pointed_out(
    teacher, course, small_bank, student, soon, open_for, warned
):
    quiz = make_quiz(course, small_bank.values(), minutes=30)
    assert "<dt>Other dates" not in teacher.get("quiz", quiz.pk).text
    quiz.other_dates.create(student=student, opens_at=soon(60), closes_at=soon(60 + open_for))
    for tab in ("quiz", "dates"):
        page = teacher.get(tab, quiz.pk).text
        assert f">{student.name}</a>" in page
        assert (f"it is open for only {open_for} min" in page) == warned


def test_a_students_dates_come_before_their_sections_and_follow_a_move(
    teacher, course, small_bank, student, classmate, soon
):
    for person in (student, classmate):
        place = course.memberships.get(user=person)
        course.roster_lines.create(place=place, email=person.email, section="Evening: B")
    quiz = make_quiz(
        course, small_bank.values(), minutes=None, opens_at=soon(60), closes_at=soon(90)
    )
    times = {"opens_at": typed(soon(-5)), "closes_at": typed(soon(20))}
    teacher.post("dates", quiz.pk, who="section:Evening: B", zone="UTC", **times)
    teacher.post(
        "dates", quiz.pk, who=f"student:{student.pk}", zone="UTC", closes_at=typed(soon(25))
    )
    for person in (student, classmate):
        start(quiz, person, soon(0), Random(1))
    assert deadlines() == [soon(25), soon(20)]
    course.roster_lines.update(section="Morning")
    places_changed.send(course, now=soon(1))
    assert deadlines() == [soon(25), soon(90)]
