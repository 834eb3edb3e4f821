"""Working a regrade out in full, unsaved: the preview shows it, and applying stores it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from django.db.models import Q

from quizbank.answers.marks import Outcome, outcome
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.rows import AnswerRow, Marked, Rewrite, logged_rows
from quizbank.answers.rulings import Kind
from quizbank.practice.question import marked_practice
from quizbank.quizzes.models import Attempt, Question, Quiz
from quizbank.quizzes.scoring import Scored, outcome_of
from quizbank.quizzes.settling import settle
from quizbank.regrading.reach import Reach


@dataclass(frozen=True, slots=True)
class Move:
    """One variant, as the ruling leaves it."""

    marked: Marked
    question: Question | None  # as it is stored
    spared_from: Fraction | None  # what its score would have fallen to, if it is kept
    is_set: bool  # by hand

    @property
    def scored(self) -> Scored | None:
        if self.question is None or self.marked.score is None:
            return None
        return Scored(self.question.attempt, self.question, self.marked)


@dataclass(frozen=True, slots=True)
class RegradePlan:
    ruling: Ruling  # unsaved
    reach: Reach
    moves: list[Move]
    unmoved: list[Marked]  # it does nothing to these, unless an earlier ruling is taken back
    left_out: list[tuple[ServedVariant, str]]  # each with the reason
    graded: set[int]  # the attempts within reach that were graded when it was made
    last_read: int  # the id of the newest variant then

    @property
    def rewrites(self) -> list[Rewrite]:
        return [rewrite for move in self.moves for rewrite in move.marked.rewrites]

    @property
    def scored(self) -> list[Scored]:
        return [scored for move in self.moves if (scored := move.scored)]

    @property
    def does_anything(self) -> bool:
        return bool(self.moves) or self.ruling.kind == Kind.TAKE_BACK


def make_plan(ruling: Ruling, reach: Reach, now: datetime) -> RegradePlan:
    """Revisions are read before the rows that they guard, so applying notices any later write."""
    ruling.made_at, variants = now, reach.variants
    questions = _questions_of(reach, now)
    graded = {q.attempt_id for q in questions.values() if q.attempt.score is not None}
    served_variants = list(variants.order_by("pk"))
    plan = RegradePlan(
        ruling, reach, [], [], [], graded, served_variants[-1].pk if served_variants else 0
    )
    logged, holding = logged_rows(variants), _holding(reach)
    for served in served_variants:
        question = questions.get(served.pk)
        if served.in_quiz and question is None:
            continue  # its attempt began, or was deleted, while these were being read
        place = question.attempt.quiz_id if question else "homework" if served.course_id else None
        _plan_one(plan, served, question, [*holding[place], ruling], logged[served.pk])
    return plan


def _plan_one(
    plan: RegradePlan,
    served: ServedVariant,
    question: Question | None,
    holding: Sequence[Ruling],
    logged: Sequence[AnswerRow],
) -> None:
    ruling = plan.ruling
    if question:
        question.variant, ended = served, question.attempt.score is not None
        rulings, found = outcome_of(question.attempt, question, holding, ended=ended)
        marked = Marked.of(served, rulings, found, logged if ended else ())
    else:
        facts = served.facts()
        rulings = served.rulings_among(holding, facts)
        found = outcome(facts, served.past_checks(), rulings)
        marked = marked_practice(served, rulings, found, logged)
    plan.left_out.extend((served, why) for each, why in found.keys.obstacles if each is ruling)
    if not (marked.rulings and rulings[-1] is ruling):
        return
    if ruling.kind == Kind.TAKE_BACK or found.keys.was_changed_by(ruling):
        is_set = found.keys.set_mark is not None
        plan.moves.append(Move(marked, question, _spared_from(found, ruling), is_set))
    else:
        plan.unmoved.append(replace(marked, rewrites=(), changes={}))


def _spared_from(found: Outcome, ruling: Ruling) -> Fraction | None:
    unkept = found.without(ruling)
    return unkept if found.is_kept and unkept != found.score else None


def _questions_of(reach: Reach, now: datetime) -> dict[int, Question]:
    """By variant, each with its attempt.

    Those are settled first, or periodic work would grade them between preview and applying.
    """
    questions = Question.objects.filter(variant__in=reach.variants)
    attempts = Attempt.objects.filter(pk__in=questions.values("attempt"))
    unsettled = Q(score=None) | Q(awaits_mastery=True, scores_released=True)
    for attempt in attempts.filter(unsettled).select_related("quiz"):
        settle(attempt, now)
    by_id = {attempt.pk: attempt for attempt in attempts}
    found = {each.variant_id: each for each in questions if each.attempt_id in by_id}
    for question in found.values():
        question.attempt = by_id[question.attempt_id]
    return found


def _holding(reach: Reach) -> Mapping[int | str | None, list[Ruling]]:
    """The rulings that hold in each of the course's quizzes, and in its homework."""
    holding: dict[int | str | None, list[Ruling]] = defaultdict(list)
    if reach.course:
        rulings = reach.course.rulings.filter(template__in=reach.family, variant=None).in_bulk()
        holding["homework"] = [ruling for ruling in rulings.values() if ruling.holds_in_homework]
        links = Quiz.rulings.through.objects.filter(ruling__in=rulings)
        for quiz_id, ruling_id in links.values_list("quiz", "ruling"):
            holding[quiz_id].append(rulings[ruling_id])
    return holding
