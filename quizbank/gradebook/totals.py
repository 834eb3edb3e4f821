"""A student's total for the course, from the scores that count so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from math import fsum

from quizbank.courses.models import Course
from quizbank.gradebook.assignments import assignments_of, groups_of, key_of, kind_of
from quizbank.gradebook.models import NOT_COUNTED, Assignment, Group
from quizbank.gradebook.scores import Score, Scorer
from quizbank.site.paths import path_to


@dataclass(frozen=True, slots=True)
class Total:
    """In per cent, to two places. None where nothing counts yet."""

    percent: float | None
    by_group: list[float | None]
    dropped: set[int]  # places among the scores


def total_by_marks(scores: Sequence[Score]) -> Total:
    earned = fsum(each.share * each.on_offer for each in scores)
    return Total(_percent(earned, fsum(each.on_offer for each in scores)), [], set())


def weighted_total(
    scores: Sequence[Score], members: Sequence[tuple[Group, Sequence[int]]]
) -> Total:
    """A group is the mean of its shares, less the lowest, of which one always stays.

    A group in which nothing counts yet is left out, and the others share its weight.
    """
    by_group: list[float | None] = []
    dropped: set[int] = set()
    weighted = weights = 0.0
    for group, places in members:
        ranked = [(scores[at].share, at) for at in places if scores[at].counts]
        if group.dropped:
            ranked.sort()
        cut = min(group.dropped, max(len(ranked) - 1, 0))
        dropped.update(at for _, at in ranked[:cut])
        kept = [share for share, _ in ranked[cut:]]
        by_group.append(_percent(fsum(kept), len(kept)))
        if kept:
            weighted += float(group.weight) * fsum(kept) / len(kept)
            weights += float(group.weight)
    return Total(_percent(weighted, weights), by_group, dropped)


def _percent(part: float, whole: float) -> float | None:
    """A half rounds up, as it does by hand, whichever side of it the float fell on."""
    return round(100 * part / whole + 1e-9, 2) if whole else None


@dataclass(frozen=True, slots=True)
class Column:
    assignment: Assignment
    key: str
    out_of: Fraction
    is_counted: bool

    @property
    def url(self) -> str:
        """The staff's page of its results."""
        view = "dashboards:quiz" if kind_of(self.assignment) == "quiz" else "homework:progress"
        return path_to(view, self.assignment.pk)


class Gradebook:
    """A course's assignments and weights. The page and every export read this."""

    def __init__(self, course: Course, now: datetime) -> None:
        assignments = assignments_of(course)
        self.groups = list(course.grade_groups.all())
        scorer = Scorer(course, assignments, now)
        self.scores = scorer.scores
        numbers = list(groups_of(course, assignments).values())
        self._members = [
            (group, [at for at, number in enumerate(numbers) if number == group.number])
            for group in self.groups
        ]
        weighed = {group.number for group in self.groups}
        self.columns = [
            Column(
                each, key_of(each), out_of, number in weighed if weighed else number != NOT_COUNTED
            )
            for each, out_of, number in zip(assignments, scorer.out_of, numbers, strict=True)
        ]

    def total(self, scores: Sequence[Score]) -> Total:
        if self.groups:
            return weighted_total(scores, self._members)
        pairs = zip(scores, self.columns, strict=True)
        return total_by_marks(
            [score for score, column in pairs if score.counts and column.is_counted]
        )
