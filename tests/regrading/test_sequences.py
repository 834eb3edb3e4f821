"""Whatever is done to a quiz, grading an attempt afresh agrees with repairing it step by step."""

from random import Random

import pytest
from django.utils import timezone

from quizbank.answers.mastery import history_of, learner_of, replay
from quizbank.bank.versions import publish
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Attempt, Question, Scheme
from quizbank.quizzes.scoring import logged_statuses
from quizbank.site import memo
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    answer,
    hand_in,
    keyed_answers,
    nothing,
    preview,
    set_mark,
    true_answers,
)
from tests.support.bank import CHAIN

KEYS = ["a + b", "a - b", "a + b + 1", "a + b\n    marks: 3"]
TYPING = [
    nothing,
    keyed_answers,
    true_answers,
    lambda values: {"total": keyed_answers(values)["total"]},
    lambda values: {"total": str(values["a"] + values["b"] + 1)},
]
REMEDIES = ["version", "version", "version", "award", "widen", "unaward", "unkeep"]


class Term:
    def __init__(self, instructor, course, students, rng):
        self.instructor, self.course, self.students, self.rng = instructor, course, students, rng
        self.owners = {"chain": None, "mine": instructor, "again": instructor}
        self.templates = [self.publish(slug).template for slug in self.owners]
        scheme = rng.choice(Scheme.values)
        self.quiz = make_quiz(course, self.templates[:1], attempts_allowed=None, scheme=scheme)
        if rng.random() < 0.5:
            self.quiz.items.update(template=None)

    def publish(self, slug=None):
        slug = slug or self.rng.choice(list(self.owners))
        source = CHAIN.replace("id: chain", f"id: {slug}")
        source = source.replace("answer: a + b", f"answer: {self.rng.choice(KEYS)}")
        memo.forget_all()
        return publish(f"{source}# {self.rng.random()}\n", owner=self.owners[slug])

    def sit(self):
        student, typing = self.rng.choice(self.students), self.rng.choice(TYPING)
        answer(self.quiz, student, typing, timezone.now(), submit=self.rng.random() < 0.7)

    def repair(self):
        rng, template = self.rng, self.rng.choice(self.templates)
        choice = {
            "version": self.publish(template.slug if template.owner else None).pk,
            "awarded_part": rng.choice(["", "total", "triple"]),
            "ranged_part": "total",
            "tolerance": "2",
            "never_lower": rng.choice(["on", ""]),
        }
        self.apply(preview(self.instructor, self.course, template, rng.choice(REMEDIES), **choice))

    def set_a_mark(self):
        attempt = self.rng.choice(Attempt.objects.order_by("pk"))
        self.apply(set_mark(self.instructor, attempt, self.rng.choice(["1.5", ""])))

    def apply(self, page):
        if "token" in page.approval():  # or else there was nothing to change
            assert page.apply().status_code == 302


def state_of(attempt):
    kept = Question.objects.filter(attempt=attempt).values_list("score", "floor", "unawarded_floor")
    return hand_in(attempt), list(kept), logged_statuses([attempt.pk])


@pytest.mark.parametrize("seed", range(10))
def test_reopening_with_no_change_changes_nothing(
    instructor, course, topics, student, classmate, seed
):
    rng = Random(seed)
    term = Term(instructor, course, [student, classmate], rng)
    term.sit()
    steps = [term.sit, term.repair, term.publish, term.set_a_mark]
    for step in rng.choices(steps, [4, 8, 1, 1], k=24):
        step()
    for attempt, repaired in [(each, state_of(each)) for each in Attempt.objects.all()]:
        reopen(attempt, 5, timezone.now())
        assert state_of(attempt) == repaired
    for each in term.students:
        assert learner_of(each.pk) == replay(history_of(each.pk))
