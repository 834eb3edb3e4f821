"""Keeping each student's digest true to the log, with no help from whatever writes the log.

A digest is stale when one of four counts has moved: the student's logged rows, those of them
that are replaced, their steps of mastery, and the replays of it. Counts, unlike a highest id,
also notice a row that commits late. They are read before the rows are, so a write in between
leaves the digest marked stale, never wrongly fresh.
"""

import contextlib
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from django.db import IntegrityError, connection
from django.db.models import Expression, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Length

from quizbank.accounts.models import User
from quizbank.answers.models import Answer, Status
from quizbank.courses.models import Membership
from quizbank.dashboards import facts
from quizbank.dashboards.facts import Column, Facts
from quizbank.dashboards.models import Digest
from quizbank.homework.models import homework_in

EVIDENCE = (Status.CORRECT, Status.INCORRECT)
PAGE_SECONDS = 2.0
STUDENTS_A_BATCH = 50
STUDENTS_A_FETCH = 20
TURN_SECONDS = 0.05
STUDENTS_A_TURN = 250
STUDENTS_A_TURN_BATCH = 10


class Stamp(NamedTuple):
    logged: int
    replaced: int
    steps: int
    replays: int


@dataclass(frozen=True, slots=True)
class Logged:
    """One row of the log. Only a first try that stands, and was marked on its merits, has cells."""

    id: int
    may_take_effect: bool
    cells: tuple[int, ...] | None


def load(student_ids: Sequence[int]) -> tuple[Facts, int]:
    """These students' answers, and how many of the students are still to be brought up to date."""
    behind = refresh(student_ids, seconds=PAGE_SECONDS, batch=STUDENTS_A_BATCH)
    places = {student: place for place, student in enumerate(student_ids)}
    digests = Digest.objects.filter(student__pk__in=student_ids)
    # One statement gives the size and the rows, so that no write can come between them.
    size = Subquery(digests.values(size=Func(Length("packed"), function="SUM")))
    rows = digests.values_list(size, "student", "packed").iterator(STUDENTS_A_FETCH)
    if (first := next(rows, None)) is None:
        return Facts.of(len(places), (), 0), behind
    placed = ((places[student], packed) for _, student, packed in chain([first], rows))
    return Facts.of(len(places), placed, first[0]), behind


def refresh(
    student_ids: Collection[int], *, seconds: float | None = None, batch: int = STUDENTS_A_BATCH
) -> int:
    """Remake the stale digests, giving up after `seconds`. Returns how many are left."""
    began = time.monotonic()
    stale = _stale(student_ids)
    for start in range(0, len(stale), batch):
        if start and seconds is not None and time.monotonic() - began > seconds:
            return len(stale) - start
        _remake(dict(stale[start : start + batch]))
    return 0


def refresh_some() -> None:
    """Periodic work: it leaves little for an instructor's next visit to catch up on."""
    enrolled = Membership.objects.students().order_by("?").values_list("user", flat=True)
    refresh(list(enrolled[:STUDENTS_A_TURN]), seconds=TURN_SECONDS, batch=STUDENTS_A_TURN_BATCH)


def _stale(student_ids: Collection[int]) -> list[tuple[int, Stamp]]:
    own = Answer.objects.filter(student=OuterRef("pk"))
    rows = User.objects.filter(pk__in=student_ids).values_list(
        "pk",
        _logged(own),
        _count(own.filter(replaced=True)),
        "mastery__steps",
        "mastery__replays",
        *(f"digest__{name}" for name in Stamp._fields),
    )
    stale = []
    for student, *numbers in rows:
        counts = [number or 0 for number in numbers]
        if counts[:4] != counts[4:]:
            stale.append((student, Stamp(*counts[:4])))
    return stale


def ids_commit_in_order() -> bool:
    """SQLite has one writer at a time."""
    return connection.vendor == "sqlite"


def _logged(own: QuerySet[Answer]) -> Expression | Subquery:
    """Where no row can turn up in the head of a log, only its tail needs counting."""
    if not ids_commit_in_order():
        return _count(own)
    tail = own.filter(pk__gte=Coalesce(OuterRef("digest__tail_from"), 0))
    return Coalesce("digest__head", 0, output_field=IntegerField()) + _count(tail)


def _count(answers: QuerySet[Answer]) -> Subquery:
    return Subquery(
        answers.values(count=Func("student_id", function="COUNT", output_field=IntegerField()))
    )


def _remake(stamps: Mapping[int, Stamp]) -> None:
    """Read only the tail of a log that has merely grown, and the whole of any other."""
    grown = {
        old.student_id: old
        for old in Digest.objects.filter(student__in=stamps)
        if (old.replaced, old.replays) == (stamps[old.pk].replaced, stamps[old.pk].replays)
    }
    tails = _read(_tails(grown.values()))
    digests = [
        _digest(student, stamps[student], tails[student], old)
        for student, old in grown.items()
        if old.head + len(tails[student]) == stamps[student].logged
    ]
    others = stamps.keys() - {digest.student_id for digest in digests}
    logs = _read(Answer.objects.filter(student__in=others))
    digests += [_digest(student, stamps[student], logs[student], None) for student in others]
    with contextlib.suppress(IntegrityError):  # an account was deleted meanwhile
        Digest.objects.bulk_create(
            sorted(digests, key=lambda digest: digest.student_id),  # so that none deadlock
            update_conflicts=True,
            unique_fields=["student"],
            update_fields=[*Stamp._fields, "tail_from", "head", "packed"],
        )


def _tails(digests: Collection[Digest]) -> QuerySet[Answer]:
    ranges = [Q(student=each.student_id, pk__gte=each.tail_from) for each in digests]
    return Answer.objects.filter(Q(*ranges, _connector=Q.OR)) if ranges else Answer.objects.none()


def _read(answers: QuerySet[Answer]) -> dict[int, list[Logged]]:
    rows = answers.values_list(
        *("student", "pk", "replaced", "try_number", "variant__in_quiz"),
        *("answered_at", "variant__question__attempt__quiz", "topic", "template"),
        *("step", "effective_at", "score", "status", "diagnosis", "variant__series"),
    )
    logs = defaultdict(list)
    for student, pk, replaced, try_number, in_quiz, *rest in rows:
        answered_at, quiz, topic, template, step, effective_at, score, status, diagnosis, series = (
            rest
        )
        cells = None
        if try_number == 1 and not replaced and status != Status.AWARDED:
            if homework := homework_in(series):
                quiz = facts.homework_cell(homework)
            asked = (pk, int(answered_at.timestamp()), quiz or facts.PRACTICE, topic, template)
            effect = (step or 0, 0, 0)
            if step and status in EVIDENCE:
                effect = (step, int(effective_at.timestamp()), round(score * facts.FULL_SCORE))
            cells = (*asked, facts.outcome_of(status, diagnosis), *effect)
        logs[student].append(Logged(pk, in_quiz and not step and not replaced, cells))
    return logs


def _digest(student: int, stamp: Stamp, rows: Sequence[Logged], old: Digest | None) -> Digest:
    """`rows` is the whole log, or else its tail since `old`."""
    head, tail_from = (old.head, old.tail_from) if old else (0, 0)
    kept = facts.unpack(old.packed if old else b"")
    kept = kept[:, kept[Column.ID] < tail_from]
    new = np.array([row.cells for row in rows if row.cells], facts.CELL).reshape(-1, len(Column))
    past_the_end = max((row.id + 1 for row in rows), default=tail_from)
    tail_from = min((row.id for row in rows if row.may_take_effect), default=past_the_end)
    return Digest(
        student_id=student,
        **stamp._replace(logged=head + len(rows))._asdict(),
        tail_from=tail_from,
        head=head + sum(row.id < tail_from for row in rows),
        packed=np.hstack([kept, new.T]).tobytes(),
    )
