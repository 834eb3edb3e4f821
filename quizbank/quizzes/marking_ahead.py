"""Marks worked out in idle time as a deadline nears, so that a hall sees its scores at once.

They come from the one rule for a mark, and each is used only for the very answers and rulings that
it was worked out from. Grading proper, with the log and mastery, follows when the rush is over.
"""

import random
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError
from django.db.models import F, QuerySet
from django.utils import timezone

from quizbank.answers.models import Ruling
from quizbank.quizzes.models import Attempt, MarksAhead, Quiz, Release
from quizbank.quizzes.pins import rulings_in
from quizbank.quizzes.scoring import outcome_of
from quizbank.quizzes.settling import questions_of
from quizbank.quizzes.sheet import typed_in
from quizbank.site.sql import rows
from quizbank.site.sql.queries import by_ids
from quizbank.site.traffic import traffic

BEFORE_THE_END = timedelta(minutes=10)
ATTEMPTS_A_PIECE = 25

Marks = tuple[str, str]  # a question's marks and its score, as exact text

_waiting: list[int] = []  # ids of attempts, in a random order so that servers seldom overlap


def marks_ahead(attempt: Attempt) -> list[Marks] | None:
    """Each question's marks and score, if this attempt has been marked ahead."""
    if (held := rows.fetch(MarksAhead, attempt.pk)) is None:
        return None
    return [(marks, score) for _, marks, score in _mark(attempt, held).questions]


def mark_some(now: datetime | None = None) -> bool:
    """One piece of idle work. Returns whether there may be more."""
    if not _waiting:
        _waiting.extend(_behind(now or timezone.now()).values_list("pk", flat=True))
        random.shuffle(_waiting)
    if not _waiting:
        done = MarksAhead.objects.filter(attempt__score__isnull=False)
        if done.exists():
            done.delete()
        return False
    marked: list[MarksAhead] = []
    while _waiting and len(marked) < ATTEMPTS_A_PIECE:
        traffic.wait_for_lull()
        pk = _waiting.pop()
        attempt, held = rows.fetch(Attempt, pk), rows.fetch(MarksAhead, pk)
        if attempt and attempt.score is None and (not held or held.revision != attempt.revision):
            marked.append(_mark(attempt, held))
    with suppress(IntegrityError):  # an account has just been deleted
        MarksAhead.objects.bulk_create(
            sorted(marked, key=lambda each: each.pk),
            update_conflicts=True,
            unique_fields=["attempt"],
            update_fields=["revision", "rulings", "questions"],
        )
    return True


def _behind(now: datetime) -> QuerySet[Attempt]:
    ending = Attempt.objects.running(now).filter(score=None, deadline__lte=now + BEFORE_THE_END)
    shown_at_once = Quiz.objects.exclude(show_scores=Release.HELD, scores_released=False)
    return ending.filter(quiz__in=shown_at_once, reopened_until=None).exclude(
        marks_ahead__revision=F("revision")
    )


@by_ids
def _rulings_around(quiz_id: int) -> QuerySet[Ruling]:
    """Rulings are only ever added, so their number says whether there is a new one."""
    return Ruling.objects.filter(course__quizzes=quiz_id).only("pk")


def _mark(attempt: Attempt, held: MarksAhead | None) -> MarksAhead:
    """Only what has changed since `held` is marked."""
    rulings = len(_rulings_around(attempt.quiz_id))
    known = held.questions if held and held.rulings == rulings else [[None]] * len(attempt.sheet)
    typed, marked = list(map(typed_in, attempt.sheet)), list(known)
    if changed := [place for place, each in enumerate(known) if each[0] != typed[place]]:
        questions, holding = questions_of(attempt), rulings_in(attempt.quiz_id) if rulings else []
        for place in changed:
            _, found = outcome_of(attempt, questions[place], holding)
            marked[place] = [typed[place], str(questions[place].marks), str(found.score)]
    return MarksAhead(pk=attempt.pk, revision=attempt.revision, rulings=rulings, questions=marked)
