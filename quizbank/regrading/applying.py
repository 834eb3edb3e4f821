"""Storing a repair: all of it or none, in one short transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import cast
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F, Max, Q

from quizbank.accounts.models import User
from quizbank.answers.mastery import rebuild_mastery
from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.answers.terms import relearn_terms
from quizbank.quizzes.models import Attempt, Question, Quiz
from quizbank.regrading.mastery import Replayed, replay_all
from quizbank.regrading.models import Repair, Repaired
from quizbank.regrading.planning import Plan, Proposal, make_plan
from quizbank.regrading.preview import fingerprint
from quizbank.regrading.remarking import COLUMNS
from quizbank.site.sql import bulk

# Students who practise while the repair is being worked out are replayed with the lock held.
MOST_CAUGHT_UP = 25


class ChangedError(Exception):
    """The repair would no longer do what its preview showed. Nothing was written."""


@dataclass(frozen=True, slots=True)
class Approval:
    author: User
    reason: str
    token: UUID
    fingerprint: str


def apply(proposal: Proposal, approval: Approval, now: datetime) -> Repair:
    """Applying the same approval again gives the repair that it made the first time."""
    done = Repair.objects.filter(token=approval.token, author=approval.author)
    try:
        return done.first() or _apply(proposal, approval, now)
    except (ChangedError, IntegrityError):
        if repair := done.first():
            return repair
        raise ChangedError from None


def _apply(proposal: Proposal, approval: Approval, now: datetime) -> Repair:
    plan = make_plan(proposal, now)
    replayed = replay_all(plan.rewrites, now, whole=True)
    if not plan.mended or fingerprint(plan, replayed) != approval.fingerprint:
        raise ChangedError
    repair = store(plan, replayed, approval, now)
    rows = [row for each in plan.rewrites for row in (each.old, each.new) if row and row.step]
    if rows:
        relearn_terms({row.template_id for row in rows}, {row.topic_id for row in rows})
    return repair


def store(plan: Plan, replayed: Sequence[Replayed], approval: Approval, now: datetime) -> Repair:
    """Locks are taken as grading takes them: attempts, then variants, then mastery.

    The quizzes come before all of those, so that nobody starts one meanwhile.
    """
    proposal, reach = plan.proposal, plan.proposal.reach
    under_way = [pk for pk in plan.gains() if plan.attempts[pk].score is None]
    guarded = [_attempts(plan), _variants(plan), _questions(plan), *_answers(plan)]
    derived, log = _derived(replayed), _log(plan)
    held = {quiz.pk for quiz in (*reach.quizzes_served(), *proposal.quizzes_to_switch())}
    quizzes = Quiz.objects.filter(pk__in=held)
    with transaction.atomic():
        locked = list(quizzes.order_by("pk").select_for_update())
        repair = Repair.objects.create(
            token=approval.token,
            author=approval.author,
            applied_at=now,
            reason=approval.reason,
            template=reach.template,
            course=reach.course,
            description=proposal.remedy.description,
            reach=reach.description,
            never_lower=proposal.never_lower,
            last_variant=ServedVariant.objects.aggregate(last=Max("pk", default=0))["last"],
            kind=proposal.remedy.kind,
            **vars(proposal.remedy),
        )
        repair.quizzes.add(*locked)
        quizzes.update(repaired=True)
        # Saves may go on, but grading that has already read the old keys must start again.
        ungraded = Attempt.objects.filter(Q(quiz__in=quizzes) | Q(pk__in=under_way), score=None)
        ungraded.update(revision=F("revision") + 1)
        if _graded_unseen(plan, under_way) or not all(statement.run() for statement in guarded):
            raise ChangedError
        overtaken = _overtaken(replayed)
        for statement in derived:
            statement.run()
        for student in overtaken:
            rebuild_mastery(student)
        replace(log, rows=[[repair.pk, *row[1:]] for row in log.rows]).run()
        _switch(proposal)
    return repair


def _switch(proposal: Proposal) -> None:
    """From now on, named lines and pools serve the corrected template."""
    corrected = cast(int, proposal.corrected_id)
    for quiz in proposal.quizzes_to_switch():
        stand_ins = quiz.stand_ins.after(proposal.reach.template.pk, corrected)
        quiz.replaced_templates = stand_ins.by_replaced
        quiz.save(update_fields=["replaced_templates"])
        quiz.items.filter(template__in=stand_ins.family_of(corrected)).update(template=corrected)


def _graded_unseen(plan: Plan, under_way: Sequence[int]) -> bool:
    """Whether an attempt has been graded by the old keys since the plan was made."""
    served = plan.proposal.reach.variants().filter(question__attempt__score__isnull=False)
    graded = set(served.values_list("question__attempt", flat=True))
    return not graded <= plan.attempts.keys() - under_way


def _overtaken(replayed: Sequence[Replayed]) -> list[int]:
    """Lock these students' mastery, and find those for whom it has moved since it was read."""
    read = {each.mastery.pk: (each.mastery.steps, each.mastery.replays) for each in replayed}
    rows = Mastery.objects.filter(pk__in=read).order_by("pk").select_for_update()
    moved = [pk for pk, *now in rows.values_list("pk", "steps", "replays") if (*now,) != read[pk]]
    if len(moved) > MOST_CAUGHT_UP:
        raise ChangedError
    return moved


def _attempts(plan: Plan) -> bulk.Statement:
    rows = [
        (attempt.score + gain, attempt.revision + 1, pk, attempt.revision)
        for pk, gain in sorted(plan.gains().items())
        if (attempt := plan.attempts[pk]).score is not None
    ]
    return bulk.update(Attempt, ["score", "revision"], ["id", "revision"], rows)


def _variants(plan: Plan) -> bulk.Statement:
    names = ["version_id", "record", "original", "awarded", "finished"]
    changes = attrgetter(*names)
    variants = (each.served for each in plan.mended)
    rows = ((*changes(each), each.revision + 1, each.pk, each.revision) for each in variants)
    return bulk.update(ServedVariant, [*names, "revision"], ["id", "revision"], rows)


def _questions(plan: Plan) -> bulk.Statement:
    names = ["parts", "score", "override", "floor", "unawarded_floor"]
    questions = (each.question for each in plan.mended if each.question)
    return bulk.update(Question, names, ["id"], map(attrgetter(*names, "id"), questions))


def _answers(plan: Plan) -> list[bulk.Statement]:
    """The new rows keep their place in the student's history, and `relearn_terms` folds them."""
    rewrites, names = plan.rewrites, [name for name in COLUMNS if name != "id"]
    flags = ((True, each.old.id) for each in rewrites)
    values = attrgetter(*names)
    rows = ((*values(each.new), False, False) for each in rewrites if each.new)
    return [
        bulk.update(Answer, ["replaced"], ["id"], flags),
        bulk.insert(Answer, [*names, "replaced", "awaits_fold"], rows),
    ]


def _derived(replayed: Sequence[Replayed]) -> list[bulk.Statement]:
    scores = ((row.score, row.id) for each in replayed for row in each.shifted)
    states = ((r.learner.dump(), r.mastery.replays + 1, r.mastery.pk) for r in replayed)
    return [
        bulk.update(Answer, ["score"], ["id"], scores),
        bulk.update(Mastery, ["state", "replays"], ["student"], states),
    ]


def _log(plan: Plan) -> bulk.Statement:
    """Each row's first value is to be the repair's id."""
    alike = ["old_record", "old_score", "new_score", "spared_from", "before_release"]
    names = ["repair", "variant", "old_version", *alike]
    values = attrgetter("served.pk", "old_version_id", *alike)
    return bulk.insert(Repaired, names, ((None, *values(each)) for each in plan.mended))
