import pytest
from django.urls import reverse

from quizbank.bank.versions import publish
from quizbank.quizzes.teaching import building
from tests.support.cast import signed_in

FORMULA = """\
id: doubled
title: A formula
topic: gini
difficulty: 3
tags: [algebra]
variables:
  a: integer(2, 99)
question: Take {{ a }}.
parts:
  - {name: times, kind: formula, ask: Write K times it., symbols: [K], answer: a * K}
"""


class Teacher:
    """The instructor's browser, on the pages of the `teaching` namespace."""

    def __init__(self, user):
        self.client = signed_in(user)

    def get(self, name, *args, **query):
        return self.client.get(reverse(f"teaching:{name}", args=args), query)

    def post(self, name, *args, **form):
        return self.client.post(reverse(f"teaching:{name}", args=args), form, follow=True)


@pytest.fixture
def teacher(instructor, course):
    return Teacher(instructor)


@pytest.fixture
def draft(course, small_bank):
    return building.create(course, "Week 1")


@pytest.fixture
def formula(topics):
    """A template that GATE mode cannot serve."""
    return publish(FORMULA, owner=None).template
