"""The log's rows as plain values, and how they differ from what the rule for a mark gives."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime
from fractions import Fraction
from itertools import starmap
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from quizbank.answers.marks import Outcome, Try
from quizbank.answers.models import Answer, Ruling, ServedVariant
from quizbank.bank.versions import Published


@dataclass(slots=True)
class AnswerRow:
    """An `Answer`, at a fraction of a model's cost: a regrade reads them in tens of thousands."""

    variant_id: int
    student_id: int
    template_id: int
    topic_id: int
    part: str
    try_number: int
    typed: str
    guess_chance: float
    status: str
    value: str
    diagnosis: str
    reveals_key: bool
    answered_at: datetime
    step: int | None = None
    evidence: list[float] | None = None
    effective_at: datetime | None = None
    score: float | None = None
    id: int | None = None


COLUMNS = [column.name for column in fields(AnswerRow)]
verdict_of = attrgetter(*COLUMNS[: COLUMNS.index("answered_at")])


def logged_rows(variants: QuerySet[ServedVariant] | Sequence[int]) -> dict[int, list[AnswerRow]]:
    """The current rows of each of these variants, earlier tries first."""
    answers = Answer.objects.current().filter(variant__in=variants).order_by("try_number", "pk")
    grouped = defaultdict(list)
    for row in starmap(AnswerRow, answers.values_list(*COLUMNS)):
        grouped[row.variant_id].append(row)
    return grouped


@dataclass(frozen=True, slots=True)
class Rewrite:
    old: AnswerRow | None  # None: it is a new try
    new: AnswerRow | None  # None: it is struck out or withdrawn
    is_new_evidence: bool = False  # it bears on mastery, and has no place there yet


@dataclass(frozen=True, slots=True)
class Marked:
    """What must be written for one variant, so that its stored marks agree with an outcome."""

    served: ServedVariant
    version: Published
    rulings: Sequence[Ruling]
    score: Fraction | None
    rewrites: Sequence[Rewrite]
    changes: Mapping[str, Any] = field(default_factory=dict)  # to the variant's other columns

    @classmethod
    def of(
        cls,
        served: ServedVariant,
        rulings: Sequence[Ruling],
        outcome: Outcome,
        logged: Sequence[AnswerRow],
    ) -> "Marked":
        keys = outcome.keys
        parts = {part.name for part in keys.variant.parts}  # the tries at a step are not marks
        left = {(row.part, row.try_number): row for row in logged if row.part in parts}
        rewrites = []
        for each in outcome.tries:
            old, new = (
                left.pop((each.part.name, each.number), None),
                row_of(served, keys.version, each),
            )
            if old and verdict_of(old) == verdict_of(new):
                continue
            if old and (each.counts or old.typed == new.typed):  # it keeps its place in history
                new.step, new.evidence, new.effective_at = old.step, old.evidence, old.effective_at
            rewrites.append(Rewrite(old, new, each.counts and new.step is None))
        rewrites += [Rewrite(old, None) for old in left.values()]
        bearing = rulings if keys.applied or served.ruling_ids else ()
        return cls(served, keys.version, bearing, outcome.score, rewrites)

    def rows_after(self, logged: Sequence[AnswerRow]) -> list[AnswerRow]:
        gone = {id(each.old) for each in self.rewrites}
        rows = [row for row in logged if id(row) not in gone]
        rows += [each.new for each in self.rewrites if each.new]
        return sorted(rows, key=attrgetter("try_number"))


def row_of(served: ServedVariant, version: Published, each: Try) -> AnswerRow:
    mark = each.mark
    return AnswerRow(
        variant_id=served.pk,
        student_id=served.student_id,
        template_id=version.template_id,
        topic_id=version.topic.pk,
        part=each.part.name,
        try_number=each.number,
        typed=each.typed,
        guess_chance=each.part.guess_chance,
        status=each.status,
        value=mark.value,
        diagnosis=mark.diagnosis,
        reveals_key=mark.reveals_key,
        answered_at=each.at,
    )
