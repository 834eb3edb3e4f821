"""The named mistakes that come up most."""

from dataclasses import dataclass

import numpy as np
from django.urls import reverse

from quizbank.answers.models import Answer, ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import published
from quizbank.dashboards.facts import RIGHT, Column, Facts


@dataclass(frozen=True, slots=True)
class Mistake:
    label: str
    template: Template
    outcome: int
    times: int
    students: int
    latest: ServedVariant

    @property
    def latest_url(self) -> str:
        """Where the student who last made it can read its feedback."""
        if not self.latest.in_quiz:
            return reverse("practice:question", args=[self.latest.pk])
        question = self.latest.question
        return f"{reverse('quizzes:review', args=[question.attempt_id])}#question-{question.number}"


def describe(version_id: int, part: str, diagnosis: str) -> str:
    parts = published(version_id).template.parts
    return next(each.describe(diagnosis) for each in parts if each.name == part)


def commonest(facts: Facts, most: int) -> list[Mistake]:
    made = facts.where(facts[Column.OUTCOME] > RIGHT)
    kinds = made[Column.TEMPLATE].astype(np.uint64) << 32 | made[Column.OUTCOME]
    distinct, times = np.unique(kinds, return_counts=True)
    top = np.argsort(-times, kind="stable")[:most]
    groups = [made.where(kinds == distinct[at]) for at in top]
    latest = [int(group.latest_first()[0]) for group in groups]
    examples = Answer.objects.select_related("variant__question", "template__topic").in_bulk(latest)
    return [
        Mistake(
            describe(example.variant.marking_version_id, example.part, example.diagnosis),
            example.template,
            outcome=int(group[Column.OUTCOME][0]),
            times=len(group),
            students=len(np.unique(group.student)),
            latest=example.variant,
        )
        for group, example in zip(groups, map(examples.get, latest), strict=True)
        if example
    ]
