"""What the first screen of an attempt's results shows, at the least cost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from quizbank.quizzes import releasing
from quizbank.quizzes.marking_ahead import Marks, marks_ahead
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.settling import settle
from quizbank.quizzes.sheet import is_answered
from quizbank.site.fields import exact
from quizbank.site.templatetags.page import marks as shown_marks


class Tile(NamedTuple):
    """One question at a glance."""

    words: str
    sign: str
    tone: str


@dataclass(frozen=True, slots=True)
class Results:
    attempt: Attempt
    tiles: Sequence[Tile] = ()  # none while the scores may not be shown
    score: Fraction = Fraction()
    solutions: bool = False

    @classmethod
    def of(cls, attempt: Attempt, marked: Sequence[Marks], solutions: bool) -> "Results":
        answered = map(is_answered, attempt.sheet)
        tiles = [_tile(*each, given) for each, given in zip(marked, answered, strict=True)]
        scores = Counter(score for _, score in marked)
        score = sum((count * exact(each) for each, count in scores.items()), Fraction())
        return cls(attempt, tiles, score, solutions)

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
        return Results(attempt)
    stored = list(attempt.questions.exclude(score=None).values_list("marks", "score"))
    if len(stored) < len(attempt.sheet):  # it has been reopened this very moment
        attempt.refresh_from_db()
        return Results(attempt)
    marked = [(str(marks), str(score)) for marks, score in stored]
    return Results.of(attempt, marked, attempt.solutions_released or not own)


def _before_grading(attempt: Attempt, now: datetime) -> Results | None:
    """A hall ends all at once. Scores that are withheld, or were marked ahead, need no grading."""
    if attempt.quiz is None or attempt.score is not None or attempt.is_running(now):
        return None
    scores, solutions = releasing.due(attempt.quiz, now)
    marked = marks_ahead(attempt) if scores else []
    if marked is None or attempt.scores_released:
        return None

    def is_noted() -> bool:
        return bool(attempt.ended_at and (attempt.released_at or not scores))

    if not is_noted():
        read = attempt.revision
        _note_ends(attempt, now, released=scores)
        attempt.refresh_from_db(from_queryset=Attempt.objects.select_related("quiz"))
        if attempt.revision != read + 1 or not is_noted():  # someone has changed it
            return None
    return Results.of(attempt, marked, solutions) if marked else Results(attempt)


@transaction.atomic
def _note_ends(attempt: Attempt, now: datetime, *, released: bool) -> None:
    """For the whole quiz in one write, or a hall would queue for the disk."""
    facts, unnoted = {"ended_at": Coalesce("ended_at", "deadline")}, Q(ended_at=None)
    if released:
        facts["released_at"] = Coalesce("released_at", Value(now))
        unnoted |= Q(released_at=None)
    ended = Attempt.objects.filter(unnoted, quiz=attempt.quiz_id).awaiting_grades(now)
    held = ended.select_for_update().order_by("pk").values("pk")
    Attempt.objects.filter(pk__in=held).update(**facts, revision=F("revision") + 1)


@lru_cache(maxsize=1024)
def _tile(marks: str, score: str, answered: bool) -> Tile:
    share = f"{shown_marks(exact(score))} of {shown_marks(exact(marks))}"
    if exact(score) >= exact(marks):
        return Tile(f"full marks, {share}", "✓", "good")
    if exact(score) > 0:
        return Tile(f"some marks, {share}", "◐", "warn")
    if answered:
        return Tile(f"no marks, {share}", "✗", "bad")
    return Tile(f"not answered, {share}", "–", "")
