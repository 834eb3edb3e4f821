"""Working a repair out in full, unsaved: the preview shows it, and applying stores it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from operator import attrgetter
from typing import Any, cast

from django.db.models import Q, QuerySet

from quizbank import engine
from quizbank.answers.models import Answer, ServedVariant
from quizbank.practice.progress import progress_of
from quizbank.quizzes.models import Attempt, Question, Quiz
from quizbank.quizzes.scoring import question_score
from quizbank.quizzes.settling import settle
from quizbank.regrading.keeping import Worth, keep, worth, worth_of
from quizbank.regrading.reach import Reach
from quizbank.regrading.remarking import (
    Rewrite,
    Row,
    Try,
    remark,
    right_when_typed,
    rows_of,
    standing_rows,
    struck_retries,
)
from quizbank.regrading.remedies import Correction, Remedy


@dataclass(frozen=True, slots=True)
class Proposal:
    reach: Reach
    remedy: Remedy
    never_lower: bool = False

    @property
    def corrected_id(self) -> int | None:
        """The template that holds the corrected version: this one, or a copy."""
        return self.remedy.version.template_id if isinstance(self.remedy, Correction) else None

    def quizzes_to_switch(self) -> list[Quiz]:
        """Those that are to serve the corrected template in place of another."""
        faulty, corrected = self.reach.template.pk, self.corrected_id
        quizzes = self.reach.quizzes_asking() if corrected else []
        return [quiz for quiz in quizzes if {faulty, quiz.stand_ins.of(faulty)} != {corrected}]


@dataclass(frozen=True, slots=True)
class Mended:
    """One variant, with its question if it is in a quiz, as the repair leaves them."""

    served: ServedVariant
    question: Question | None
    rewrites: Sequence[Rewrite]
    old_version_id: int
    old_record: Mapping[str, Any]
    old_score: Fraction | None
    spared_from: Fraction | None  # what its score would have fallen to, if it is kept
    before_release: bool

    @property
    def new_score(self) -> Fraction | None:
        return self.question.score if self.question else None

    @property
    def gain(self) -> Fraction:
        return (self.new_score or Fraction(0)) - (self.old_score or 0)


@dataclass(frozen=True, slots=True)
class LeftOut:
    served: ServedVariant
    reason: str


@dataclass(frozen=True, slots=True)
class Plan:
    proposal: Proposal
    attempts: Mapping[int, Attempt]  # as they were
    mended: list[Mended] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def rewrites(self) -> list[Rewrite]:
        return [rewrite for each in self.mended for rewrite in each.rewrites]

    def gains(self) -> dict[int, Fraction]:
        """By attempt, for every attempt that the repair touches."""
        gains: dict[int, Fraction] = defaultdict(Fraction)
        for each in self.mended:
            if each.question:
                gains[each.question.attempt_id] += each.gain
        return gains


def make_plan(proposal: Proposal, now: datetime) -> Plan:
    """Revisions are read before the rows that they guard, so applying notices any later write."""
    variants = proposal.reach.variants()
    questions = Question.objects.filter(variant__in=variants)
    attempts = Attempt.objects.filter(pk__in=questions.values("attempt"))
    _settle_all(attempts, now)
    plan = Plan(proposal, {attempt.pk: attempt for attempt in attempts.defer("sheet")})
    served_variants = list(variants.order_by("pk"))
    question_of = {question.variant_id: question for question in questions}
    answers = Answer.objects.filter(variant__in=variants)
    rows, struck = _by_variant(rows_of(answers.current())), _by_variant(struck_retries(answers))
    first_right = right_when_typed(answers)
    for served in served_variants:
        question = question_of.get(served.pk)
        if served.in_quiz and (question is None or question.attempt_id not in plan.attempts):
            continue  # its attempt began, or was deleted, while these were being read
        try:
            mended = _mend(plan, served, question, rows[served.pk], struck[served.pk], first_right)
            if mended:
                plan.mended.append(mended)
        except engine.DrawError as error:
            plan.left_out.append(LeftOut(served, error.message))
    return plan


def _by_variant(rows: Iterable[Row]) -> defaultdict[int, list[Row]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.variant_id].append(row)
    return grouped


def _settle_all(attempts: QuerySet[Attempt], now: datetime) -> None:
    """Otherwise the chore would grade them between the preview and its applying."""
    unsettled = Q(score=None) | Q(awaits_mastery=True, scores_released=True)
    for attempt in attempts.filter(unsettled).select_related("quiz"):
        settle(attempt, now)


def _mend(
    plan: Plan,
    served: ServedVariant,
    question: Question | None,
    rows: Sequence[Row],
    struck: Sequence[Row],
    first_right: Container[Try],
) -> Mended | None:
    old_version_id, old_record = served.version_id, served.record
    before = _worth(plan, served, question, rows)
    variant = plan.proposal.remedy.mend(served, question)
    if variant is None:
        return None
    served.original = served.original or [old_version_id, old_record]
    rewrites = remark(served, variant, rows, struck, first_right)
    standing = standing_rows(rows, rewrites)
    old_score, spared_from = question.score if question else None, None
    if question is None:
        served.finished = served.finished or _has_no_tries_left(variant, standing)
    elif old_score is not None and standing:
        if before and (after := _worth(plan, served, question, standing)):
            spared_from = keep(question, before, after)
        statuses = {row.part: row.status for row in standing}
        question.score = question_score(
            question, statuses, plan.attempts[question.attempt_id].scheme
        )
    unseen = question is not None and not plan.attempts[question.attempt_id].scores_released
    return Mended(
        served, question, rewrites, old_version_id, old_record, old_score, spared_from, unseen
    )


def _worth(
    plan: Plan, served: ServedVariant, question: Question | None, rows: Sequence[Row]
) -> Worth | None:
    """None unless there is a mark that must not fall."""
    if not (plan.proposal.never_lower and question and question.score is not None and rows):
        return None
    scheme = plan.attempts[question.attempt_id].scheme
    if served.awarded:  # the log does not say what those parts earn
        return worth(question, served, {row.part: row.typed for row in rows}, scheme)
    statuses = {row.part: row.status for row in rows}
    return worth_of(question, statuses, statuses, scheme)


def _has_no_tries_left(variant: engine.Variant, rows: Sequence[Row]) -> bool:
    tries = cast(list[Answer], sorted(rows, key=attrgetter("try_number")))
    return not any(part.tries_left for part in progress_of(variant, tries))
