"""Marking logged answers again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from itertools import groupby, starmap
from operator import attrgetter

from django.db.models import QuerySet

from quizbank import engine
from quizbank.answers.models import Answer, ServedVariant, Status


@dataclass(slots=True)
class Row:
    """An `Answer`, at a fraction of a model's cost: a repair reads them in tens of thousands."""

    id: int
    variant_id: int
    student_id: int
    template_id: int
    topic_id: int
    part: str
    try_number: int
    typed: str
    answered_at: datetime
    guess_chance: float
    status: str
    value: str
    diagnosis: str
    reveals_key: bool
    step: int | None
    evidence: list[float] | None
    effective_at: datetime | None
    score: float | None


COLUMNS = [field.name for field in fields(Row)]


def rows_of(answers: QuerySet[Answer]) -> Iterator[Row]:
    return starmap(Row, answers.values_list(*COLUMNS))


@dataclass(frozen=True, slots=True)
class Rewrite:
    old: Row
    new: Row | None  # None: a retry that should never have been needed


def remark(served: ServedVariant, variant: engine.Variant, rows: Sequence[Row]) -> list[Rewrite]:
    """The rows that no longer stand.

    Each check is marked with the boxes as they were then, so that follow-through uses the value
    from which the student really carried on.
    """
    version = served.published
    guess_chances = {part.name: part.guess_chance for part in variant.parts}
    boxes: dict[str, str] = {}
    settled: set[str] = set()
    rewrites = []
    in_order = sorted(rows, key=attrgetter("answered_at", "try_number"))
    for _, together in groupby(in_order, attrgetter("answered_at")):
        check = list(together)
        boxes |= {row.part: row.typed for row in check}
        marks = {mark.part: mark for mark in engine.mark(variant, boxes)}
        for old in check:
            if old.part in settled:
                rewrites.append(Rewrite(old, None))
                continue
            mark = marks[old.part]
            new = replace(
                old,
                template_id=version.template_id,
                topic_id=version.topic.pk,
                guess_chance=guess_chances[old.part],
                status=served.status_of(mark),
                value=mark.value,
                diagnosis=mark.diagnosis,
                reveals_key=mark.reveals_key,
            )
            if mark.status == Status.CORRECT:  # not for marks to all, which may be taken back
                settled.add(old.part)
            if new != old:
                rewrites.append(Rewrite(old, new))
    return rewrites


def standing_rows(rows: Sequence[Row], rewrites: Sequence[Rewrite]) -> list[Row]:
    successors = {rewrite.old.id: rewrite.new for rewrite in rewrites}
    return [kept for row in rows if (kept := successors.get(row.id, row))]
