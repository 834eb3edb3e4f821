"""Totals of answers and of mastery: by student and topic, and over time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

import numpy as np
from numpy.typing import NDArray

from quizbank.dashboards.facts import FULL_SCORE, RIGHT, Column, Facts

DAY = 86_400
MOST_PERIODS = 16


def midnight(day: date) -> int:
    return int(datetime.combine(day, time(), UTC).timestamp())


def day_of(seconds: int) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


@dataclass(frozen=True, slots=True)
class Tally:
    answers: NDArray
    right: NDArray

    @property
    def share(self) -> NDArray:
        """NaN where there are no answers."""
        return self.right / np.where(self.answers, self.answers, np.nan)

    def summed(self, axis: int) -> "Tally":
        return Tally(self.answers.sum(axis), self.right.sum(axis))


@dataclass(frozen=True, slots=True)
class Period:
    first: date
    last: date

    @property
    def label(self) -> str:
        return f"{self.last.day} {self.last:%b}"


def periods_between(first: date, last: date) -> list[Period]:
    """Days, or else equal runs of whole weeks, ending on `last`. The first may be cut short."""
    days = (last - first).days + 1
    length = 1 if days <= MOST_PERIODS else 7 * math.ceil(days / (7 * MOST_PERIODS))
    ends = [last - timedelta(back) for back in reversed(range(0, days, length))]
    return [Period(max(first, end - timedelta(length - 1)), end) for end in ends]


def by_student(facts: Facts, topics: Sequence[int]) -> Tally:
    """A row for each student and a column for each topic."""
    return _tally(facts, facts.student, facts.students, topics)


def by_period(facts: Facts, topics: Sequence[int], periods: Sequence[Period]) -> Tally:
    """A row for each period and a column for each topic."""
    at = facts[Column.ANSWERED_AT]
    facts = facts.where((at >= midnight(periods[0].first)) & (at < _end_of(periods[-1].last)))
    return _tally(facts, _period_of(facts[Column.ANSWERED_AT], periods), len(periods), topics)


def mastery_at(facts: Facts, topics: Sequence[int], day: date) -> NDArray:
    """Each student's score in each topic as `day` ended, or NaN if they had not started it."""
    return mastery_over(facts, topics, [Period(day, day)])[0]


def mastery_over(facts: Facts, topics: Sequence[int], periods: Sequence[Period]) -> NDArray:
    """`mastery_at` the end of each period."""
    # Answers that came later, or never took effect, go to a spare layer that is then dropped.
    layer = _period_of(facts[Column.EFFECTIVE_AT], periods)
    layer[facts[Column.EFFECTIVE_AT] == 0] = len(periods)
    shape = (len(periods) + 1, facts.students, len(topics) + 1)
    cells = (layer * shape[1] + facts.student) * shape[2] + _topic_places(facts, topics)
    latest = np.full(math.prod(shape), -1)
    np.maximum.at(latest, cells, np.arange(len(facts)))
    latest = np.maximum.accumulate(latest.reshape(shape)[:-1, :, :-1])
    scores = np.append(facts[Column.SCORE], 0)[latest] / FULL_SCORE
    return np.where(latest < 0, np.nan, scores)


def _tally(facts: Facts, rows: NDArray, height: int, topics: Sequence[int]) -> Tally:
    shape = (height, len(topics) + 1, 2)
    cells = (rows * shape[1] + _topic_places(facts, topics)) * 2 + (facts[Column.OUTCOME] == RIGHT)
    counts = np.bincount(cells, minlength=math.prod(shape)).reshape(shape)[:, :-1]
    return Tally(counts.sum(axis=2), counts[:, :, 1])


def _topic_places(facts: Facts, topics: Sequence[int]) -> NDArray:
    """Each answer's place in `topics`, or one past the last if its topic is not there."""
    places = np.full(max(topics, default=0) + 2, len(topics))
    places[list(topics)] = np.arange(len(topics))
    return places.take(facts[Column.TOPIC], mode="clip")


def _period_of(seconds: NDArray, periods: Sequence[Period]) -> NDArray:
    """Earlier times go to the first period, and later ones to one past the last."""
    ends = [_end_of(period.last) // DAY for period in periods]
    of_day = np.searchsorted(ends, np.arange(ends[-1] + 1), side="right")
    return of_day.take(seconds // DAY, mode="clip")


def _end_of(day: date) -> int:
    return midnight(day) + DAY
