"""Storing a regrade: all of it or none, in one short transaction."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models import F, Q

from quizbank.answers.log import LogUpdate, OvertakenError
from quizbank.answers.models import Ruling
from quizbank.answers.replaying import Replayed, replay_all
from quizbank.answers.terms import relearn_replaced
from quizbank.quizzes.models import Attempt, Quiz
from quizbank.quizzes.scoring import ScoreUpdate
from quizbank.regrading.models import Regraded
from quizbank.regrading.planning import Move, RegradePlan, make_plan
from quizbank.regrading.preview import fingerprint
from quizbank.regrading.reach import Reach
from quizbank.site.sql import bulk

MOST_TRIES = 4  # students go on answering while a regrade is being worked out


def apply(ruling: Ruling, reach: Reach, shown: str, now: datetime) -> Ruling | None:
    """None, with nothing written, if it would no longer do what the preview's fingerprint shows.

    The same token again gives the ruling that it made.
    """
    made = Ruling.objects.filter(token=ruling.token, author=ruling.author)
    for _ in range(MOST_TRIES):
        if made.exists():
            break
        plan = make_plan(ruling, reach, now)
        if not plan.does_anything or fingerprint(plan) != shown:
            break
        with suppress(OvertakenError, IntegrityError):
            store(plan, replay_all(plan.rewrites, now, whole=True))
            relearn_replaced()
            return ruling
        ruling.pk = None
    return made.first()


def store(plan: RegradePlan, replayed: Sequence[Replayed]) -> None:
    """The quizzes are locked before all else, so that nobody starts one meanwhile."""
    ruling, reach = plan.ruling, plan.reach
    scores, log = ScoreUpdate(plan.scored), _log(plan)
    verdicts = LogUpdate([*(move.marked for move in plan.moves), *plan.unmoved], replayed=replayed)
    held = list(reach.quizzes_holding(ruling).values_list("pk", flat=True))
    under_way = {move.question.attempt_id for move in plan.moves if move.question} - plan.graded
    with transaction.atomic():
        quizzes = list(Quiz.objects.filter(pk__in=held).order_by("pk").select_for_update())
        ruling.save(force_insert=True)
        ruling.quizzes.add(*quizzes)
        # Saves may go on, but grading that has already read the old rulings must start again.
        ungraded = Attempt.objects.filter(Q(quiz__in=held) | Q(pk__in=under_way), score=None)
        ungraded.update(revision=F("revision") + 1)
        if _answered_unseen(plan):
            raise OvertakenError
        scores.write()
        verdicts.write()
        replace(log, rows=[[ruling.pk, *row[1:]] for row in log.rows]).run()


def _answered_unseen(plan: RegradePlan) -> bool:
    """Whether anything has been marked without this ruling since the plan was made."""
    variants = plan.reach.variants
    graded = variants.filter(question__attempt__score__isnull=False)
    homework = variants.filter(in_quiz=False, course__isnull=False, pk__gt=plan.last_read)
    seen = set(graded.values_list("question__attempt", flat=True)) <= plan.graded
    return not seen or homework.exclude(checks=None).exists()


def _log(plan: RegradePlan) -> bulk.Statement:
    """Each row's first value is to be the ruling's id."""

    def row(move: Move) -> tuple[object, ...]:
        question, marked = move.question, move.marked
        unseen = question is not None and not question.attempt.scores_released
        old_score = question.score if question and move.scored else None
        return None, marked.served.pk, old_score, marked.score, move.spared_from, unseen

    names = ["ruling", "variant", "old_score", "new_score", "spared_from", "before_release"]
    return bulk.insert(Regraded, names, map(row, plan.moves))
