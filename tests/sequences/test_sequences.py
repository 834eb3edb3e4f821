"""Random sequences through the pages, against an independent model.

QUIZBANK_SEQUENCES sets how many of each kind run, QUIZBANK_STEPS their length, and
QUIZBANK_FIRST_SEED where their seeds start.
"""

import os
from fractions import Fraction
from types import SimpleNamespace

import pytest
from django.db import transaction

from quizbank.bank.versions import published
from quizbank.site import memo
from tests.sequences.homework import TermWithHomework
from tests.sequences.steps import Clock
from tests.sequences.term import Term
from tests.support.cast import signed_in

FIRST = int(os.environ.get("QUIZBANK_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("QUIZBANK_SEQUENCES", "20")))
SEEDS_A_TEST = 10
STEPS = int(os.environ.get("QUIZBANK_STEPS", "16"))


@pytest.fixture
def cast(monkeypatch, topics, course, instructor, colleague, student, classmate):
    monkeypatch.setattr("django.utils.timezone.datetime", Clock)
    course.memberships.filter(user=student).update(time_factor=Fraction(3, 2))
    return SimpleNamespace(
        course=course,
        instructor=instructor,
        colleague=colleague,
        students=[student, classmate],
        time_factors={student.pk: Fraction(3, 2), classmate.pk: Fraction(1)},
        browsers={each.pk: signed_in(each) for each in (instructor, colleague, student, classmate)},
        fresh_browser=signed_in,
    )


@pytest.mark.parametrize("first", SEEDS[::SEEDS_A_TEST])
@pytest.mark.parametrize("kind", [Term, TermWithHomework], ids=["quiz", "homework"])
def test_the_site_does_what_the_model_does(cast, kind, first):
    began = Clock.moment
    for seed in range(first, min(first + SEEDS_A_TEST, SEEDS.stop)):
        with transaction.atomic():
            term = kind(cast, seed)
            try:
                term.play(STEPS)
            except Exception as error:
                error.add_note(f"Seed {seed}: {', '.join(term.story)}")
                raise
            finally:
                Clock.moment = began
            transaction.set_rollback(True)
        published.cache_clear()  # the next sequence uses the same ids
        memo.forget_all()
