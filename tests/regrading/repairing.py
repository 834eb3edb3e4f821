"""A template with a wrong key, and fixes made through the real pages."""

import re
from urllib.parse import urlencode

from django.urls import reverse
from django.utils import timezone

from quizbank.answers.mastery import learner_of
from quizbank.answers.models import Ruling
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from tests.quizzes.sitting import change, sit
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


def nothing(values):
    return {}


def roughly(values):
    """For THIRDS: near the key, but outside its range."""
    return {"third": f"{values['n'] // 3}.3"}


def answer(quiz, student, typing, now=None, submit=True):
    """Sit the quiz, typing `typing(values)` into its first question."""
    now = now or timezone.now()
    quiz.refresh_from_db()
    attempt = sit(quiz, student, now=now, submit=False)
    values = questions_of(attempt)[0].variant.reopen().values
    save(attempt, [change(0, now, **typing(values))], now, submit)
    return settle(attempt, now)


def publish_copy(source, original, owner):
    """As the Copy button leaves it, once it has been edited and published."""
    version = publish(source, owner=owner)
    Template.objects.filter(pk=version.template_id).update(copy_of=original)
    return version


def sit_again(attempt):
    """Reopen it and hand it in unchanged."""
    reopen(attempt, 5, timezone.now(), despite_results=True)
    return hand_in(attempt)


def hand_in(attempt):
    attempt, now = Attempt.objects.get(pk=attempt.pk), timezone.now()
    save(attempt, [], now, submit=True)
    return settle(attempt, now).score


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
    path = reverse("regrading:fix", args=[course.pk, template.pk])
    return Previewed(user, path, **{"remedy": remedy, "version": template.current_id} | choice)


def totals(previewed):
    """Each homework total that would move, before and after."""
    return re.findall(r"(\d+) → <strong data-new-total>(\d+)", previewed.page)


def repair(*where, **choice):
    assert preview(*where, **choice).apply().status_code == 302


def take_back(user, ruling=None):
    """The latest ruling, unless another is named."""
    ruling = ruling or Ruling.objects.latest("pk")
    return Previewed(user, reverse("regrading:take-back", args=[ruling.pk]))


def set_mark(user, attempt, marks):
    path = reverse("regrading:set-mark", args=[questions_of(attempt)[0].pk])
    return Previewed(user, path, remedy="override", marks=marks)
