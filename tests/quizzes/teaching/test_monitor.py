from datetime import timedelta

import pytest
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.courses.models import Membership
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of
from tests.quizzes.sitting import at, change, right_answers, sit
from tests.support.rosters import put_on_roster


@pytest.fixture(autouse=True)
def _ten_past_noon(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: at(10))


def names(teacher, quiz, **query):
    return [row.place.user.name for row in teacher.get("monitor", quiz.pk, **query).context["rows"]]


@pytest.fixture
def late_attempt(quiz, student):
    """Out of time with the first question wrong. Right answers to it and the last came late."""
    attempt = sit(quiz, student, wrong=[0], now=at(-40), submit=False)
    questions = questions_of(attempt)
    made = {0: at(-12), 2: at(-5)}
    save(attempt, [change(n, made[n], **right_answers(questions[n])) for n in made], at(0))
    return attempt


def test_everyone_is_in_one_state(teacher, quiz, course, student, classmate, outsider):
    Membership.objects.create(course=course, user=outsider)
    sit(quiz, student, right=[0], submit=False, now=at(3))
    sit(quiz, classmate, right=[0, 1])
    response = teacher.get("monitor", quiz.pk)
    assert response.context["counts"] == {
        "not_started": 1,
        "working": 1,
        "finished": 1,
        "late": 0,
        "not_joined": 0,
    }
    for shown in ("23 min", "1 of 3", "7 min 0 s ago", "4 / 6"):
        assert shown in response.text
    assert names(teacher, quiz, show="working") == ["Student"]
    assert names(teacher, quiz, show="finished") == ["Classmate"]
    assert (
        names(teacher, quiz, show="not_started") == names(teacher, quiz, q="outs") == ["Outsider"]
    )


def test_a_second_attempt_shows_as_working_beside_the_score_so_far(teacher, quiz, student):
    quiz.attempts_allowed = 2
    sit(quiz, student, right=[0])
    sit(quiz, student, now=at(5), submit=False)
    response = teacher.get("monitor", quiz.pk, show="working")
    assert response.context["counts"]["finished"] == 0
    assert "2 / 6" in response.text


def test_a_removed_student_is_listed_only_if_they_sat_it(teacher, quiz, course, student):
    sit(quiz, student)
    course.memberships.students().update(removed_at=at(5))
    assert names(teacher, quiz) == ["Student"]


def test_a_large_class_is_paged_in_a_fixed_number_of_queries(
    teacher, quiz, course, django_assert_max_num_queries
):
    people = User.objects.bulk_create(User(email=f"{n}@x.org", name=f"A{n:02}") for n in range(60))
    Membership.objects.bulk_create(Membership(course=course, user=each) for each in people)
    for number, person in enumerate(people[:16]):
        sit(quiz, person, submit=number % 2)
    with django_assert_max_num_queries(14):
        assert len(names(teacher, quiz)) == 50
    assert names(teacher, quiz, page=2)[:2] == ["A50", "A51"]


def test_a_running_attempt_is_extended(teacher, quiz, student):
    attempt = sit(quiz, student, submit=False)
    assert "Minutes: " in teacher.post("extend", attempt.pk, minutes=-5).text
    assert "Extend it instead" in teacher.post("reopen", attempt.pk, minutes=5).text
    teacher.post("extend", attempt.pk, minutes=15)
    assert Attempt.objects.get().deadline == at(45)


def test_reopening_after_results_were_released_takes_a_tick(teacher, quiz, student):
    attempt = sit(quiz, student)
    assert "may have seen" in teacher.post("reopen", attempt.pk, minutes=5).text
    teacher.post("reopen", attempt.pk, minutes=5, despite_results="on")
    assert Attempt.objects.values_list("ended_at", "deadline").get() == (None, at(15))


def test_late_saves_stand_beside_what_was_graded(teacher, quiz, late_attempt):
    assert names(teacher, quiz, show="late") == ["Student"]
    Attempt.objects.update(released_at=at(-3))
    response = teacher.get("attempt", late_attempt.pk)
    first, last = response.context["waiting"]
    assert (first.held, first.held_verdict.status) == ("7", "incorrect")
    assert (first.verdict.status, first.made_after) == ("correct", timedelta(minutes=-2))
    assert (last.held, last.made_in_time) == ("", False)
    assert "5 min 0 s after the end" in response.text
    assert "Arrived after the results were out" in response.text


def test_only_the_ticked_late_saves_are_accepted(teacher, late_attempt):
    first, _ = late_attempt.late_saves.all()
    assert "Tick the late saves" in teacher.post("accept", late_attempt.pk).text
    assert Attempt.objects.get().score == 0
    response = teacher.post("accept", late_attempt.pk, late=[first.pk, "x"])
    assert Attempt.objects.get().score == 2
    assert [row.late.number for row in response.context["waiting"]] == [3]


def test_dismissed_late_saves_are_not_flagged_but_can_still_be_accepted(
    teacher, quiz, late_attempt
):
    first, last = late_attempt.late_saves.all()
    teacher.post("dismiss", late_attempt.pk, late=[first.pk])
    assert names(teacher, quiz, show="late") == ["Student"]
    teacher.post("dismiss", late_attempt.pk, late=[last.pk])
    assert names(teacher, quiz, show="late") == []
    assert "with late saves" not in teacher.get("quizzes", quiz.course_id).text
    assert Attempt.objects.get().score == 0
    response = teacher.post("accept", late_attempt.pk, late=[first.pk])
    assert Attempt.objects.get().score == 2
    assert [row.late for row in response.context["dismissed"]] == [last]


def test_a_preview_is_not_monitored(teacher, quiz):
    Quiz.objects.update(published=False)
    teacher.post("preview", quiz.pk)
    assert names(teacher, quiz, show="working") == []
    assert teacher.get("attempt", Attempt.objects.get().pk).status_code == 404


def test_those_who_have_not_joined_have_not_started(teacher, course, quiz, student):
    put_on_roster(course, [(f"s{n}@example.org", f"S {n}", str(n), "AB"[n % 2]) for n in range(5)])
    sit(quiz, student)
    everyone, section = (teacher.get("monitor", quiz.pk, section=name) for name in ("", "B"))
    assert [page.context["counts"]["not_started"] for page in (everyone, section)] == [6, 2]
    assert "5 have yet to join" in everyone.text
    assert "Write to these 6 students" in teacher.get("monitor", quiz.pk, show="not_started").text
