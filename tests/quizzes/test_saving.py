from itertools import permutations

import pytest
from django.test import Client
from django.utils import timezone

from quizbank.answers.models import Answer
from quizbank.quizzes import saving
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import settle
from quizbank.quizzes.sheet import Change, merged, stamp_of, typed_in
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import at, change, sit
from tests.support.cast import signed_in


@pytest.fixture
def attempt(quiz, student):
    return sit(quiz, student, submit=False)


@pytest.fixture
def live(quiz, student):
    return sit(quiz, student, now=timezone.now(), submit=False)


def stored(position):
    return typed_in(Attempt.objects.get().sheet[position])


def post(client, attempt, body):
    url = f"/quizzes/attempts/{attempt.pk}/save"
    return client.post(url, body, "application/json", headers={"Accept": "application/json"})


def test_saves_give_the_same_sheet_in_whatever_order_they_arrive(attempt):
    changes = [
        change(1, at(1), total="old", triple="kept"),
        change(1, at(2), total="new"),
        Change(position=1, flag=(True, stamp_of(at(1))), seconds=40),
        Change(position=1, flag=(False, stamp_of(at(3))), seconds=25, visited=False),
    ]
    for order in permutations(changes):
        entry = merged(attempt.sheet, order + order)[1]
        assert typed_in(entry) == {"total": "new", "triple": "kept"}
        assert (entry["flag"][0], entry["seconds"], entry["visited"]) == (False, 40, True)


def test_two_servers_saving_at_once_keep_both_answers(attempt):
    other = Attempt.objects.get()
    save(attempt, [change(0, at(1), product="1")], at(1))
    save(other, [change(1, at(1), total="2")], at(1))
    assert (stored(0)["product"], stored(1)["total"]) == ("1", "2")


def test_a_save_within_the_grace_counts_and_a_later_one_is_kept_apart(attempt):
    save(attempt, [change(0, at(29), product="in time")], at(30, 10))
    for _ in range(2):
        save(attempt, [change(0, at(30), product="late"), change(1, at(1), total="")], at(30, 11))
    assert stored(0) == {"product": "in time"}
    assert list(attempt.late_saves.values_list("typed", "made_at")) == [("late", at(30))]
    settle(attempt, at(31))
    assert Answer.objects.get(part="product").typed == "in time"


def test_a_save_that_loses_a_race_with_submitting_is_kept_apart(attempt):
    save(Attempt.objects.get(), [], at(5), submit=True)
    save(attempt, [change(0, at(5), product="12")], at(5))
    assert (stored(0)["product"], attempt.late_saves.get().typed) == ("", "12")


def test_grading_takes_in_a_save_that_landed_after_the_attempt_was_read(attempt):
    save(Attempt.objects.get(), [change(0, at(30), product="12")], at(30, 9))
    settle(attempt, at(30, 11))
    assert Answer.objects.get(part="product").typed == "12"


def test_late_saves_are_bounded(attempt, monkeypatch):
    monkeypatch.setattr(saving, "MOST_LATE_SAVES", 2)
    for minute in (41, 42):
        save(attempt, [change(0, at(minute), product=str(minute))], at(minute))
    with pytest.raises(Refused):
        save(attempt, [change(0, at(43), product="43")], at(43))
    assert attempt.late_saves.count() == 2


def test_a_save_is_one_read_and_one_write_and_tells_the_time(
    live, student, django_assert_num_queries
):
    client, before = signed_in(student), stamp_of(timezone.now())
    body = {
        "changes": [{"position": 0, "answers": {"product": ["4\u00002", before]}}],
        "submit": True,
    }
    with django_assert_num_queries(4):  # with the session and the user
        response = post(client, live, body)
    reply = response.json()
    assert before <= reply["now"] <= stamp_of(timezone.now())
    assert (reply["deadline"], reply["ended"]) == (stamp_of(live.deadline), True)
    assert reply["sheet"][0]["answers"] == {"product": ["42", before]}
    assert not response.templates
    assert not Answer.objects.exists()


def test_a_stamp_from_the_future_is_sent_back(live, student):
    tomorrow = stamp_of(timezone.now()) + 86_400_000
    body = {"changes": [{"position": 0, "answers": {"product": ["1", tomorrow]}}]}
    assert post(signed_in(student), live, body).status_code == 409
    assert stored(0) == {"product": ""}


def test_a_save_that_makes_no_sense_changes_nothing(live, student):
    good = {"position": 0, "answers": {"product": ["1", 5]}}
    bad = [
        {"position": 3},
        {"position": -1},
        {"position": 0, "answers": {"total": ["1", 5]}},
        {"position": 0, "answers": {"product": ["9" * 2001, 5]}},
        {"position": 0, "answers": {"product": [1, 5]}},
        {"position": 0, "seconds": 10**30},
    ]
    client = signed_in(student)
    for body in [
        "{",
        "[]",
        {"changes": [good] * 101},
        *({"changes": [good, each]} for each in bad),
    ]:
        assert post(client, live, body).status_code == 400
    assert stored(0) == {"product": ""}


def test_only_the_student_can_save(live, classmate, instructor):
    clients = [Client(), signed_in(classmate), signed_in(instructor)]
    assert [post(client, live, {}).status_code for client in clients] == [401, 404, 404]


def test_clearing_an_answer_too_late_is_kept_apart_like_any_change(attempt):
    save(attempt, [change(2, at(1), even="A")], at(1))
    save(attempt, [change(2, at(29), even="")], at(31))
    assert list(attempt.late_saves.values_list("part", "typed")) == [("even", "")]
