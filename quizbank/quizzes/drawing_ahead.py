"""Papers drawn and rendered in idle time, shortly before a class is likely to ask for them.

A paper is taken only by a start whose plan has the same digest, so any edit discards it.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import groupby
from random import Random, SystemRandom, sample
from time import monotonic
from typing import Any

from django.db import IntegrityError, connection
from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic_core import from_json, to_json

from quizbank.quizzes.models import Attempt, Quiz, QuizDates, ReadyPaper
from quizbank.quizzes.paper_html import Shown
from quizbank.quizzes.papers import Plan, plan_of
from quizbank.site.refusal import Refused
from quizbank.site.sql import rows
from quizbank.site.sql.queries import by_ids

BEFORE_OPENING, AFTER_OPENING = timedelta(hours=1), timedelta(minutes=30)
BEFORE_CLOSING = timedelta(hours=3)
PIECE_SECONDS = 0.04
MOST_DISCARDED = 200

# Seconds by quiz. The one that has had least goes next, so a slow question delays only its own.
_spent: dict[int, float] = defaultdict(float)


class Taken(Exception):
    """Another start got the paper first."""


def digest_of(quiz: Quiz, plan: Plan) -> str:
    lines = [(slot, len(list(alike))) for slot, alike in groupby(plan.slots)]
    text = repr((lines, plan.gate_mode, plan.shuffled, quiz.marked_by))
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def prepare(plan: Plan, scheme: str, rng: Random) -> ReadyPaper:
    """One paper, not yet stored. A start that finds none waiting makes its own."""
    drawn = plan.draw(rng)
    shown = [
        Shown.of(each.variant, number, each.marks, scheme, plan.gate_mode)
        for number, each in enumerate(drawn, 1)
    ]
    questions = [each.to_store() for each in drawn]
    return ReadyPaper(questions=questions, shown=zlib.compress(to_json(shown), 1))


def waiting_papers(quiz: Quiz, digest: str) -> Iterator[ReadyPaper]:
    """They are read without a lock, so another start may still take one first."""
    ids = _likely_free(quiz.pk, digest)
    while True:
        try:
            paper = rows.fetch(ReadyPaper, ids.pop())
        except IndexError:
            if not (free := list(_free(quiz, digest).values_list("pk", flat=True))):
                return
            ids += sample(free, len(free))  # in a random order, so that servers seldom collide
            continue
        if paper and (paper.quiz_id, paper.plan) == (quiz.pk, digest):
            yield paper


@lru_cache(maxsize=16)
def _likely_free(_quiz_id: int, _digest: str) -> list[int]:
    return []


def give(paper: ReadyPaper, attempt: Attempt, variant_ids: list[int]) -> None:
    """Call this in the start's transaction. The paper then serves the attempt's page."""
    given = {"attempt_id": attempt.pk, "plan": "", "questions": variant_ids}
    if paper.pk is None:
        rows.insert(ReadyPaper(shown=paper.shown, **given))
    elif not rows.update(paper, given, plan=paper.plan):
        raise Taken


@by_ids
def _given(attempt_id: int) -> QuerySet[ReadyPaper]:
    return ReadyPaper.objects.filter(attempt=attempt_id)


def shown_for(attempt: Attempt) -> list[tuple[int, Shown]] | None:
    """Each question with the id of its variant."""
    for paper in _given(attempt.pk):
        shown = map(Shown._make, from_json(zlib.decompress(paper.shown)))
        return list(zip(paper.questions, shown, strict=True))
    return None


def draw_some(now: datetime | None = None) -> bool:
    """One piece of idle work. Returns whether there may be more."""
    wanted = []
    for quiz in sorted(_expecting_a_class(now or timezone.now()), key=lambda q: _spent[q.pk]):
        plan = plan_of(quiz)
        digest = digest_of(quiz, plan)
        wanted.append(Q(quiz=quiz, plan=digest))
        students = quiz.course.memberships.students().count()
        lacking = students - quiz.attempts.filter(number=1).count() - _free(quiz, digest).count()
        if lacking > 0:
            with suppress(Refused, IntegrityError):  # it cannot be filled, or has been deleted
                _draw_piece(quiz, plan, digest, lacking)
                return True
    _spent.clear()
    return _discard_all_but(Q(*wanted, _connector=Q.OR))


def discard_all(**_: Any) -> None:
    """After an upgrade, whose scripts may not fit the HTML of the last release."""
    if ReadyPaper._meta.db_table in connection.introspection.table_names():
        ReadyPaper.objects.all().delete()


def _expecting_a_class(now: datetime) -> QuerySet[Quiz]:
    opening = Q(opens_at__range=(now - AFTER_OPENING, now + BEFORE_OPENING))
    soon = (opening & ~Q(closes_at__lte=now)) | Q(closes_at__range=(now, now + BEFORE_CLOSING))
    for_a_section = QuizDates.objects.filter(soon, student=None).values("work")
    return Quiz.objects.filter(soon | Q(pk__in=for_a_section), published=True).select_related(
        "course"
    )


def _free(quiz: Quiz, digest: str) -> QuerySet[ReadyPaper]:
    return ReadyPaper.objects.filter(quiz=quiz.pk, plan=digest, attempt=None)


def _draw_piece(quiz: Quiz, plan: Plan, digest: str, most: int) -> None:
    began, papers = monotonic(), list[ReadyPaper]()
    while len(papers) < most and not (papers and monotonic() - began > PIECE_SECONDS):
        paper = prepare(plan, quiz.marked_by, SystemRandom())
        paper.quiz, paper.plan = quiz, digest
        papers.append(paper)
    _spent[quiz.pk] += monotonic() - began
    ReadyPaper.objects.bulk_create(papers)


def _discard_all_but(wanted: Q) -> bool:
    spent = Q(attempt__ended_at__isnull=False) | (Q(attempt=None) & ~wanted)
    ids = list(ReadyPaper.objects.filter(spent).values_list("pk", flat=True)[:MOST_DISCARDED])
    return bool(ids and ReadyPaper.objects.filter(pk__in=ids).delete())
