import json

from django.urls import reverse
from django.utils import timezone

from quizbank.own_data.erasure import erase
from quizbank.quizzes.models import Attempt
from tests.quizzes.sitting import make_quiz, sit
from tests.support.cast import signed_in


def test_a_save_whose_account_is_deleted_under_it_is_told_so(
    monkeypatch, course, student, small_bank
):
    quiz = make_quiz(course, [small_bank["product"]])
    attempt, claim = sit(quiz, student, now=timezone.now(), submit=False), Attempt.claim

    def deleted_first(self, **changes):
        student.memberships.update(removed_at=timezone.now())
        erase(student, timezone.now())
        return claim(self, **changes)

    browser, url = signed_in(student), reverse("quizzes:save", args=[attempt.pk])
    monkeypatch.setattr(Attempt, "claim", deleted_first)
    kind = "application/json"
    reply = browser.post(url, json.dumps({"submit": True}), kind, headers={"Accept": kind})
    assert (reply.status_code, reply.text) == (401, "This account has been deleted.")
