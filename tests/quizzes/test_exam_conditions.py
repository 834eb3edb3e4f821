"""Closed book, the start code, and what Monitor says of how an attempt was sat."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.quizzes import pausing
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.settling import settle
from quizbank.quizzes.teaching import building
from tests.quizzes.sitting import make_quiz, sit
from tests.support.cast import signed_in


def is_paused(client, url="/practice/"):
    response = client.get(url, follow=True)
    assert response.status_code in (200, 403)
    return "This page is paused" in response.text


def send(client, **body):
    url = f"/quizzes/attempts/{Attempt.objects.latest('pk').pk}/save"
    return client.post(url, json.dumps(body), "application/json")


def test_the_site_is_paused_from_the_start_to_the_end_on_every_device(quiz, student, classmate):
    laptop, phone = signed_in(student), signed_in(student)
    own = phone.post("/quizzes/ready-made/", {"kind": "topic", "topic": "gini"}).url
    assert "It is closed book" in laptop.get(f"/quizzes/{quiz.pk}/").text
    assert not is_paused(phone)
    paper = laptop.post(f"/quizzes/{quiz.pk}/start/").url
    assert [is_paused(phone, url) for url in ("/practice/", own, paper)] == [True, True, False]
    assert not is_paused(signed_in(classmate))
    send(laptop, submit=True)
    assert not is_paused(phone)

    attempt = settle(quiz.attempts.get(), timezone.now())
    pausing.note_who_has_finished()
    assert not User.objects.filter(may_be_sitting=True).exists()
    reopen(attempt, 5, timezone.now(), despite_results=True)
    pausing.note_who_has_finished()
    assert is_paused(phone)


def test_only_a_question_of_the_paper_can_be_reported_meanwhile(quiz, student, small_bank):
    """A report's page shows the question with the student's answers to it."""
    client, now = signed_in(student), timezone.now()
    client.post("/practice/next", {"template": small_bank["product"].pk})
    Quiz.objects.update(attempts_allowed=2)
    quiz.refresh_from_db()
    ended, running = sit(quiz, student, [0], now=now), sit(quiz, student, now=now, submit=False)
    practised = student.variants.get(in_quiz=False).pk
    variants = [practised, *(each.questions.first().variant_id for each in (ended, running))]
    pages = [reverse("regrading:report", args=[pk]) for pk in variants]
    assert [is_paused(client, url) for url in pages] == [True, True, False]


@pytest.mark.parametrize(
    ("settings", "minutes_ago", "paused"),
    [
        ({}, 29, True),
        ({}, 31, False),
        ({"open_book": True}, 0, False),
        ({"minutes": None}, 0, False),
        ({"minutes": None, "is_exam": True}, 0, True),
    ],
)
def test_only_a_timed_closed_book_attempt_pauses_it(
    course, small_bank, student, settings, minutes_ago, paused
):
    now = timezone.now()
    quiz = make_quiz(course, small_bank.values(), closes_at=now + timedelta(days=1), **settings)
    sit(quiz, student, now=now - timedelta(minutes=minutes_ago), submit=False)
    assert is_paused(signed_in(student)) == paused


def test_nobody_starts_without_the_code_and_guessing_is_slow(quiz, student, classmate):
    Quiz.objects.update(start_code="Blue-42")
    url, client = f"/quizzes/{quiz.pk}/start/", signed_in(student)
    assert "Blue" not in client.get(f"/quizzes/{quiz.pk}/").text
    assert "not the start code" in client.post(url, follow=True).text
    for guess in range(9):
        client.post(url, {"code": guess})
    assert "too many tries" in client.post(url, {"code": "Blue-42"}, follow=True).text
    signed_in(classmate).post(url, {"code": " blue 42"})
    assert Attempt.objects.get().student == classmate


def test_monitor_shows_a_second_device_and_the_times_that_an_exam_was_left(
    quiz, student, instructor
):
    Quiz.objects.update(is_exam=True)
    laptop, teacher = signed_in(student), signed_in(instructor)
    assert "second device, and how often you leave" in laptop.get(f"/quizzes/{quiz.pk}/").text
    paper = laptop.post(f"/quizzes/{quiz.pk}/start/", follow=True).request["PATH_INFO"]
    del laptop.cookies["sessionid"]
    laptop.force_login(student)
    laptop.get(paper)
    assert "devices" not in teacher.get(f"/teach/quizzes/{quiz.pk}/monitor/").text
    signed_in(student).get(paper)
    for total in (1, 3, 3, 2):
        send(laptop, left=total)
    monitor = teacher.get(f"/teach/quizzes/{quiz.pk}/monitor/").text
    assert ("Opened on 2 devices" in monitor, "Left the page 3 times" in monitor) == (True, True)


@pytest.mark.parametrize(("preset", "score_shown"), [("quiz", True), ("exam", False)])
def test_a_preset_needs_only_its_questions(
    course, small_bank, instructor, student, preset, score_shown
):
    quiz, teacher = building.create(course, "Mid-term", preset), signed_in(instructor)
    quiz.items.create(template=small_bank["product"])
    overview = teacher.post(f"/teach/quizzes/{quiz.pk}/publish/", follow=True).context
    assert (overview["stage"], overview["cautions"], overview["closed_book"]) == ("Open", [], True)
    attempt = sit(Quiz.objects.get(), student)
    assert (attempt.scores_released, attempt.solutions_released) == (score_shown, False)
