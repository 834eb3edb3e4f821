"""Students with a long quiz under way, made inside the site that a test has started."""

from random import Random

from django.utils import timezone

from benchmarks.harness import signed_in_cookies
from quizbank.accounts.models import User
from quizbank.bank.versions import publish
from quizbank.quizzes.papers import Plan, Slot
from quizbank.quizzes.starting import start_practice

QUESTIONS = 50
TEMPLATE = """\
id: add-one
title: A sum
topic: gini
variables:
  a: integer(1, 999)
question: Take {{ a }}.
parts:
  - {name: sum, ask: 'Add one.', answer: a + 1, decimals: 0}
"""


def seat_students(count):
    """Each one's attempt and cookies."""
    plan = Plan((Slot((publish(TEMPLATE, owner=None).pk,)),) * QUESTIONS)
    for number in range(count):
        user = User.objects.create(email=f"student{number}@example.org", name=f"Student {number}")
        attempt = start_practice(user, "Sums", plan, 180, timezone.now(), Random(number))
        yield attempt.pk, signed_in_cookies(user)
