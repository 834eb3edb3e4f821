"""What the first screen of an attempt's results shows, at the least cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from quizbank.quizzes import releasing
from quizbank.quizzes.marking_ahead import marks_ahead
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle
from quizbank.quizzes.sheet import typed_in


@dataclass(frozen=True, slots=True)
class Tile:
    marks: Fraction
    score: Fraction
    answered: bool

    @property
    def look(self) -> tuple[str, str, str]:
        """Its words, sign and tone."""
        if self.score >= self.marks:
            return "full marks", "✓", "good"
        if self.score > 0:
            return "some marks", "½", "warn"
        return ("no marks", "✗", "bad") if self.answered else ("not answered", "–", "")


@dataclass(frozen=True, slots=True)
class Results:
    attempt: Attempt
    tiles: list[Tile]  # none while the scores may not be shown
    solutions: bool

    @property
    def score(self) -> Fraction:
        return sum((tile.score for tile in self.tiles), Fraction())

    @property
    def share(self) -> Fraction:
        return self.score / self.attempt.out_of

    @property
    def seconds(self) -> int:
        return sum(entry["seconds"] for entry in self.attempt.sheet)


def results_of(attempt: Attempt, now: datetime, *, own: bool) -> Results:
    """For its student, what has been released. For the course's staff, everything."""
    if own and (quick := _before_grading(attempt, now)):
        return quick
    settle(attempt, now)
    if attempt.score is None or (own and not attempt.scores_released):
        return Results(attempt, [], solutions=False)
    stored = list(attempt.questions.exclude(score=None).values_list("marks", "score"))
    if len(stored) < len(attempt.sheet):  # it has been reopened this very moment
        attempt.refresh_from_db()
        return Results(attempt, [], solutions=False)
    return Results(attempt, _tiles(attempt, stored), attempt.solutions_released or not own)


def _before_grading(attempt: Attempt, now: datetime) -> Results | None:
    """A hall ends all at once. Scores that are withheld, or were marked ahead, need no grading."""
    if attempt.quiz is None or attempt.score is not None or attempt.is_running(now):
        return None
    scores, solutions = releasing.due(attempt.quiz, now)
    marked = marks_ahead(attempt) if scores else []
    if marked is None or attempt.scores_released:
        return None
    if attempt.ended_at is None or (scores and attempt.released_at is None):
        _note_ends(attempt.quiz.pk, now, released=scores)
        revision = attempt.revision
        attempt.refresh_from_db(from_queryset=Attempt.objects.select_related("quiz"))
        if attempt.revision != revision + 1 or attempt.ended_at is None:  # it has been changed
            return None
    return Results(attempt, _tiles(attempt, marked), solutions)


def _note_ends(quiz_id: int, now: datetime, *, released: bool) -> None:
    """For everyone whose time is up, in one write, or a hall would queue for the write lock."""
    facts, unnoted = {"ended_at": Coalesce("ended_at", "deadline")}, Q(ended_at=None)
    if released:
        facts["released_at"] = Coalesce("released_at", Value(now))
        unnoted |= Q(released_at=None)
    with transaction.atomic():
        ended = Attempt.objects.filter(unnoted, quiz=quiz_id).awaiting_grades(now)
        held = ended.select_for_update().order_by("pk").values("pk")
        ended.filter(pk__in=held).update(**facts, revision=F("revision") + 1)


def _tiles(attempt: Attempt, marked: Sequence[tuple[Fraction, Any]]) -> list[Tile]:
    return [
        Tile(marks, score, any(typed_in(entry).values()))
        for (marks, score), entry in zip(marked, attempt.sheet, strict=False)
    ]
