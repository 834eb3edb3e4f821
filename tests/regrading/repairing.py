"""A template with a wrong key, and repairs made through the real pages."""

import re
from urllib.parse import urlencode

from django.urls import reverse

from quizbank.answers.mastery import learner_of
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from tests.quizzes.sitting import NOON, change, sit
from tests.support.bank import CHAIN
from tests.support.cast import signed_in

REASON = "The key subtracted."
WRONG_CHAIN = CHAIN.replace("answer: a + b", "answer: a - b")


def true_answers(values):
    total = values["a"] + values["b"]
    return {"total": str(total), "triple": str(3 * total)}


def keyed_answers(values):
    """What the wrong key takes for right."""
    total = values["a"] - values["b"]
    return {"total": str(total), "triple": str(3 * total)}


def answer(quiz, student, typing, now=NOON, submit=True):
    """Sit the quiz, typing `typing(values)` into its first question."""
    quiz.refresh_from_db()  # as a request would, after a repair
    attempt = sit(quiz, student, now=now, submit=False)
    values = questions_of(attempt)[0].variant.reopen().values
    save(attempt, [change(0, now, **typing(values))], now, submit)
    return settle(attempt, now)


def score_of(attempt):
    attempt.refresh_from_db()
    return attempt.score


def record_of(student, topic="entropy"):
    return learner_of(student.pk).record(topic)


class Previewed:
    def __init__(self, user, path, **choice):
        self.client = signed_in(user)
        self.url = f"{path}?{urlencode(choice)}"
        self.response = self.client.get(self.url)
        self.page = self.response.text

    def approval(self, reason=REASON):
        hidden = dict(re.findall(r'name="(token|fingerprint)" value="([^"]+)"', self.page))
        return {**hidden, "reason": reason}

    def apply(self, reason=REASON):
        return self.client.post(self.url, self.approval(reason))


def preview(user, course, template, remedy="version", **choice):
    template.refresh_from_db()
    path = reverse("regrading:repair", args=[course.pk, template.pk])
    return Previewed(user, path, **{"remedy": remedy, "version": template.current_id} | choice)


def repair(*where, **choice):
    assert preview(*where, **choice).apply().status_code == 302
