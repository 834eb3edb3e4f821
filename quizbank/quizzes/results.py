"""What the first screen of an attempt's results shows, at the least cost."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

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
    facts = {
        "ended_at": attempt.ended_at or attempt.deadline,
        "released_at": attempt.released_at or (now if scores else None),
    }
    is_noted = all(getattr(attempt, name) == value for name, value in facts.items())
    if not is_noted and not attempt.claim(**facts):  # someone has extended or reopened it
        attempt.refresh_from_db()
        return None
    return Results(attempt, _tiles(attempt, marked), solutions)


def _tiles(attempt: Attempt, marked: Sequence[tuple[Fraction, Any]]) -> list[Tile]:
    return [
        Tile(marks, score, any(typed_in(entry).values()))
        for (marks, score), entry in zip(marked, attempt.sheet, strict=False)
    ]
