"""Students by topics, as mastery or as the share of right answers."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from django import forms
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from numpy.typing import NDArray

from grading.mastery import MASTERED_SCORE, SOLID_SCORE, Level
from quizbank.accounts.forms import SearchForm
from quizbank.bank.models import Topic
from quizbank.dashboards import totals
from quizbank.dashboards.charts import known
from quizbank.dashboards.cohort import Cohort, CohortMember
from quizbank.dashboards.statistics import FEWEST_FOR_A_MEAN

LEVELS = (Level.NOT_STARTED, Level.LEARNING, Level.SOLID, Level.MASTERED)


def bands(scores: NDArray) -> NDArray:
    """Each score's place in LEVELS. A topic that is due for review is still a mastered one."""
    return (scores >= 0).astype(int) + (scores >= SOLID_SCORE) + (scores >= MASTERED_SCORE)


def points(share: float) -> int:
    """Out of 100, rounded down so that 49.7 never shows beside the level that starts at 50."""
    return math.floor(round(100 * share, 6))


class HeatMapForm(SearchForm):
    show = forms.ChoiceField(
        label="Students",
        required=False,
        choices=[("", "Everyone"), ("stuck", "Stuck"), ("inactive", "Inactive")],
    )
    measure = forms.ChoiceField(
        label="Cells show", required=False, choices=[("", "Mastery"), ("right", "Share right")]
    )


@dataclass(frozen=True, slots=True)
class TopicFigures:
    """How one topic stands across the students."""

    topic: Topic
    counts: list[int]  # of students at each of LEVELS
    mastery: float  # the mean; not started counts as 0
    answers: int
    share: float | None
    url: str
    in_common: bool

    @property
    def levels(self) -> list[tuple[int, int]]:
        """Each band with its count, the highest first."""
        return list(enumerate(self.counts))[::-1]

    @property
    def points(self) -> int:
        return points(self.mastery)

    @property
    def solid_or_better(self) -> int:
        return sum(self.counts[2:])

    @property
    def level(self) -> Level:
        """The commonest, which for one student is their own."""
        return LEVELS[self.counts.index(max(self.counts))]


def topic_rows(cohort: Cohort, **narrower: int) -> list[TopicFigures]:
    """Only for topics that have been touched."""
    tally, levels = cohort.tally.summed(0), bands(cohort.mastery)
    common = totals.in_common(cohort.tally.share, cohort.taught)
    return [
        TopicFigures(
            cohort.topics[at],
            np.bincount(levels[:, at], minlength=len(LEVELS)).tolist(),
            float(np.nansum(cohort.mastery[:, at])) / len(cohort.students),
            int(tally.answers[at]),
            known(tally.share[at]),
            cohort.answers_url(topic=cohort.topics[at].pk, **narrower),
            bool(common[at]),
        )
        for at in totals.leading(common, cohort.mastery, cohort.tally)
    ]


def to_go_over(rows: Sequence[TopicFigures]) -> TopicFigures | None:
    """The class's topic with the lowest share right, if any has gone wrong on enough answers."""
    judged = [row for row in rows if row.in_common and row.answers >= FEWEST_FOR_A_MEAN]
    faulty = [row for row in judged if row.share != 1]
    return min(faulty, key=lambda row: row.share or 0, default=None)


@dataclass(frozen=True, slots=True)
class StudentCells:
    student: CohortMember
    overall: float | None
    answers: int
    url: str
    cells: SafeString


class HeatMap:
    def __init__(self, cohort: Cohort, *, of_mastery: bool) -> None:
        self.cohort = cohort
        self.of_mastery = of_mastery
        tally = cohort.tally
        self.values = cohort.mastery if of_mastery else tally.share
        common = totals.in_common(self.values, cohort.taught)
        self.topics_averaged = int(common.sum())
        self.columns = totals.leading(common, self.values, tally)
        self.topics = [cohort.topics[at] for at in self.columns]
        if of_mastery:
            whole = np.nansum(self.values[:, common], axis=1)
            self.overall = whole / (self.topics_averaged or np.nan)
        else:
            judged = slice(None) if cohort.taught is None else common
            counted = totals.Tally(tally.answers[:, judged], tally.right[:, judged])
            self.overall = counted.summed(1).share

    def order(self, sort: str, among: Collection[int] | None) -> list[int]:
        """Rows by `name`, `overall`, `answers` or a topic's id. A leading minus reverses it.

        Rows with no figure come last either way.
        """
        cohort = self.cohort
        keys = {str(pk): self.values[:, at] for at, pk in enumerate(cohort.topic_ids)}
        keys |= {"overall": self.overall, "answers": cohort.tally.answers.sum(axis=1)}
        key = keys.get(sort.removeprefix("-"), np.arange(len(cohort.students)))
        rows = np.argsort(-key if sort.startswith("-") else key, kind="stable").tolist()
        return [row for row in rows if among is None or cohort.students[row].id in among]

    def rows(self, places: Sequence[int]) -> list[StudentCells]:
        return [self._row(place) for place in places]

    def _row(self, place: int) -> StudentCells:
        """Its cells are written here, since a template takes ten times as long over them."""
        cohort, values = self.cohort, self.values[place, self.columns]
        student, answers = cohort.students[place], cohort.tally.answers[place, self.columns]
        url = cohort.answers_url(student=student.id)
        link = escape(url)
        rights = cohort.tally.right[place, self.columns]
        columns = (self.topics, values.tolist(), bands(values), rights)
        cells = [
            f'<td class="band-{band}"><a href="{link}&amp;topic={topic.pk}" '
            f'title="{right} of {count} right">{points(value)}</a></td>'
            if band
            else "<td>–</td>"
            for topic, value, band, right, count in zip(*columns, answers, strict=True)
        ]
        overall = known(self.overall[place])
        return StudentCells(student, overall, int(answers.sum()), url, mark_safe("".join(cells)))
