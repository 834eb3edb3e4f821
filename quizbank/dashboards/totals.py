"""Totals of answers and of mastery: by student and topic, and over time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

import numpy as np
from numpy.typing import NDArray

from quizbank.dashboards.facts import FULL_SCORE, RIGHT, Column, Facts

DAY = 86_400
MOST_PERIODS = 16
IN_COMMON = 0.25  # of the students who are in the topic that has the most
_SCORE_BITS = FULL_SCORE.bit_length()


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
    return _tally(facts, lambda run: run.student, facts.students, topics)


def by_period(facts: Facts, topics: Sequence[int], periods: Sequence[Period]) -> Tally:
    """A row for each period and a column for each topic."""
    period_of = _period_finder(periods, since=midnight(periods[0].first))
    return _tally(facts, lambda run: period_of(run[Column.ANSWERED_AT]), len(periods), topics)


def mastery_at(facts: Facts, topics: Sequence[int], day: date) -> NDArray:
    """Each student's score in each topic as `day` ended, or NaN if they had not started it."""
    return mastery_over(facts, topics, [Period(day, day)])[0]


def mastery_over(facts: Facts, topics: Sequence[int], periods: Sequence[Period]) -> NDArray:
    """`mastery_at` the end of each period."""
    period_of = _period_finder(periods, since=DAY)  # an answer that was no evidence has time 0
    topic_of = _topic_finder(topics)
    latest = np.full((len(periods) + 1, facts.students, len(topics) + 1), -1)
    for run in facts.runs():
        layer = period_of(run[Column.EFFECTIVE_AT])
        cells = (layer * facts.students + run.student) * (len(topics) + 1) + topic_of(run)
        step_then_score = run[Column.STEP].astype(np.int64) << _SCORE_BITS | run[Column.SCORE]
        np.maximum.at(latest.ravel(), cells, step_then_score)
    latest = np.maximum.accumulate(latest[:-1, :, :-1])
    return np.where(latest < 0, np.nan, (latest & (2**_SCORE_BITS - 1)) / FULL_SCORE)


def in_common(figures: NDArray, taught: NDArray | None = None) -> NDArray:
    """Which topics the class is working on, from a row a student with NaN for no figure.

    A topic that is not yet taught stays out, even when a keen student has gone ahead. Without
    a schedule to say what is `taught`, that is told from how many students have a figure.
    """
    if taught is not None:
        return taught
    students = np.count_nonzero(~np.isnan(figures), axis=0)
    return students >= max(IN_COMMON * students.max(initial=0), 1)


def leading(common: NDArray, figures: NDArray, tally: Tally) -> list[int]:
    """The places of the topics in common, and then of any others with a figure or an answer."""
    touched = (figures >= 0).any(axis=0) | tally.answers.any(axis=0)
    return [*np.flatnonzero(common).tolist(), *np.flatnonzero(touched & ~common).tolist()]


def _tally(
    facts: Facts, row_of: Callable[[Facts], NDArray], height: int, topics: Sequence[int]
) -> Tally:
    topic_of = _topic_finder(topics)
    counts = np.zeros((height + 1, len(topics) + 1, 2), int)
    for run in facts.runs():
        cells = row_of(run) * (len(topics) + 1) + topic_of(run)
        np.add.at(counts.ravel(), 2 * cells + (run[Column.OUTCOME] == RIGHT), 1)
    wrong, right = counts[:-1, :-1, 0], counts[:-1, :-1, 1]
    return Tally(wrong + right, right)


# Both finders send what does not belong to a spare place, one past the last, which is dropped.


def _topic_finder(topics: Sequence[int]) -> Callable[[Facts], NDArray]:
    places = np.full(max(topics, default=0) + 2, len(topics))
    places[list(topics)] = np.arange(len(topics))
    return lambda facts: places.take(facts[Column.TOPIC], mode="clip")


def _period_finder(periods: Sequence[Period], since: int) -> Callable[[NDArray], NDArray]:
    """For times in seconds. The first period is taken to begin at `since`."""
    ends = [midnight(period.last) // DAY + 1 for period in periods]
    of_day = np.searchsorted(ends, np.arange(ends[-1] + 1), side="right")
    of_day[: since // DAY] = len(periods)
    return lambda seconds: of_day.take(seconds // DAY, mode="clip")
