"""Waiting in our queue costs a student nothing."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from quizbank.quizzes.deadlines import follow_dates
from quizbank.quizzes.models import GRACE, LateSave
from quizbank.quizzes.sheet import typed_in
from quizbank.site.costs import ARRIVAL
from tests.quizzes.sitting import at, change, make_quiz, sit
from tests.support.cast import signed_in

SECOND = timedelta(seconds=1)


def test_a_save_is_judged_by_when_it_arrived(course, student, small_bank):
    quiz = make_quiz(course, [small_bank["product"]])
    attempt = sit(quiz, student, now=timezone.now() - timedelta(hours=1), submit=False)

    def save(typed, arrived):
        body = {"changes": [change(0, arrived, product=typed).model_dump(mode="json")]}
        url = reverse("quizzes:save", args=[attempt.pk])
        signed_in(student).post(url, body, "application/json", **{ARRIVAL: arrived})

    save("12", attempt.deadline - SECOND)
    save("34", attempt.deadline + GRACE + SECOND)
    attempt.refresh_from_db()
    assert typed_in(attempt.sheet[0]) == {"product": "12"}
    assert LateSave.objects.get().typed == "34"


def test_a_start_that_arrived_before_the_close_is_not_refused(course, student, small_bank):
    closed = timezone.now() - SECOND
    quiz = make_quiz(course, [small_bank["product"]], closes_at=closed)
    url = reverse("quizzes:start", args=[quiz.pk])
    signed_in(student).post(url)
    assert not quiz.attempts.exists()
    signed_in(student).post(url, **{ARRIVAL: closed - 60 * SECOND})
    assert quiz.attempts.exists()


@pytest.mark.parametrize(("waited", "seconds_left"), [(90, 60), (20, 60), (2, 58)])
def test_a_start_keeps_the_time_that_was_left_when_it_arrived(
    course, student, small_bank, clock, waited, seconds_left
):
    """A wait shorter than the grace is made up by the grace."""
    quiz = make_quiz(course, [small_bank["product"]], closes_at=at(1))
    client, clock.now = signed_in(student), at(0, waited)
    paper = client.post(f"/quizzes/{quiz.pk}/start/", **{ARRIVAL: at(0)}, follow=True)
    state = paper.context["setup"]["state"]
    assert state["deadline"] - state["now"] == 1000 * seconds_left
    assert follow_dates(quiz, clock.now) == []
