"""Marking logged answers again."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from itertools import groupby, starmap
from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet

from quizbank import engine
from quizbank.answers.models import Answer, ServedVariant, Status

TRY_FIELDS = ("variant", "part", "try_number")
Try = tuple[int, str, int]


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


def remark(
    served: ServedVariant,
    variant: engine.Variant,
    rows: Sequence[Row],
    struck: Sequence[Row],
    first_right: Container[Try],
) -> list[Rewrite]:
    """The rows that no longer stand, and those of the `struck` retries that are needed again.

    Each check is marked with the boxes as they were then, so that follow-through uses the value
    from which the student really carried on.
    """
    version = served.published
    parts = {part.name: part for part in variant.parts}
    tried: dict[str, list[str]] = defaultdict(list)
    settled: set[str] = set()
    rewrites = []
    in_order = sorted([*rows, *struck], key=attrgetter("answered_at", "try_number"))
    for _, together in groupby(in_order, attrgetter("answered_at")):
        check = list(together)
        for row in check:
            tried[row.part].append(row.typed)
        marks = _marks(variant, {part: texts[-1] for part, texts in tried.items()})
        for old in check:
            if old.part in settled:
                rewrites += [] if old in struck else [Rewrite(old, None)]
                continue
            mark = marks[old.part]
            was_right = (old.variant_id, old.part, old.try_number) in first_right
            if was_right and mark.status == Status.INCORRECT:
                mark = _from_earlier_tries(variant, parts[old.part], tried) or mark
            new = replace(
                old,
                template_id=version.template_id,
                topic_id=version.topic.pk,
                guess_chance=parts[old.part].guess_chance,
                status=served.status_of(mark),
                value=mark.value,
                diagnosis=mark.diagnosis,
                reveals_key=mark.reveals_key,
            )
            if mark.status == Status.CORRECT:  # not for marks to all, which may be taken back
                settled.add(old.part)
            if new != old or old in struck:
                rewrites.append(Rewrite(old, new))
    return rewrites


def _marks(variant: engine.Variant, boxes: Mapping[str, str]) -> dict[str, engine.Mark]:
    return {mark.part: mark for mark in engine.mark(variant, boxes)}


def _from_earlier_tries(
    variant: engine.Variant, part: engine.Part, tried: Mapping[str, Sequence[str]]
) -> engine.Mark | None:
    """Going back to an earlier try logs nothing, so the box may have held any of them."""
    boxes = {name: texts[-1] for name, texts in tried.items()}
    for name in sorted(part.template.follows & tried.keys()):
        for earlier in tried[name][:-1]:
            mark = _marks(variant, boxes | {name: earlier})[part.name]
            if mark.status == Status.FOLLOW_THROUGH:
                return mark
    return None


def _same_try() -> QuerySet[Answer]:
    return Answer.objects.filter(**{name: OuterRef(name) for name in TRY_FIELDS})


def right_when_typed(answers: QuerySet[Answer]) -> set[Try]:
    """The practice tries whose first row, which alone was marked from the real boxes, was right."""
    right = answers.filter(
        variant__in_quiz=False, status__in=(Status.CORRECT, Status.FOLLOW_THROUGH)
    )
    earlier = _same_try().filter(pk__lt=OuterRef("pk"))
    return set(right.filter(~Exists(earlier)).values_list(*TRY_FIELDS))


def struck_retries(answers: QuerySet[Answer]) -> Iterator[Row]:
    """Of each try that has no current row, the last one that it had."""
    later = _same_try().filter(pk__gt=OuterRef("pk"))
    return rows_of(answers.filter(~Exists(later), replaced=True, try_number__gt=1))


def standing_rows(rows: Sequence[Row], rewrites: Sequence[Rewrite]) -> list[Row]:
    successors = {row.id: row for row in rows} | {each.old.id: each.new for each in rewrites}
    return [row for row in successors.values() if row]
