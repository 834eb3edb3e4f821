"""A repair holds for everyone who sits the quiz, however late they start or finish.

Each question is taken back to how it was served, and put through the quiz's repairs in order. So
it ends with the keys and the kept mark that it would have had if it had been graded before them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Version
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.scoring import question_score
from quizbank.quizzes.sheet import typed_in
from quizbank.regrading.models import Repair, Repaired
from quizbank.regrading.remedies import remedy_of


def repair_before_grading(
    *, attempt: Attempt, questions: Sequence[Question], **_: Any
) -> Callable[[], None]:
    """Receives `quizzes.settling.before_grading`."""
    standing = Repair.objects.filter(quizzes=attempt.quiz_id).select_related("version")
    repairs = list(standing.defer("version__source").order_by("pk"))
    changed, log = [], []
    for question in questions:
        was_repaired = question.variant.original is not None
        entries = list(_replay(question, attempt, repairs))
        if entries or was_repaired:
            changed.append(question)
            log += entries
    return partial(_store, changed, log)


def _replay(question: Question, attempt: Attempt, repairs: Sequence[Repair]) -> Iterator[Repaired]:
    served, typed = question.variant, typed_in(attempt.sheet[question.position])
    if served.original:
        served.version_id, served.record = served.original
        served.awarded = question.floor = None
    for place, repair in enumerate(repairs):
        if not _bears_on(served, repair, repairs[place + 1 :]):
            continue
        before = _score(question, typed, attempt.scheme)
        entry = Repaired(
            repair=repair,
            variant=served,
            old_version_id=served.version_id,
            old_record=served.record,
            old_score=before,
            before_release=True,
        )
        with suppress(engine.DrawError):  # it stays as it is, as it would have at the time
            if remedy_of(repair).mend(served, question):
                served.original = served.original or [entry.old_version_id, entry.old_record]
                entry.new_score = _score(question, typed, attempt.scheme)
                if repair.never_lower and entry.new_score < before:
                    entry.spared_from = entry.new_score
                    entry.new_score = question.floor = before
                yield entry


def _bears_on(served: ServedVariant, repair: Repair, later: Sequence[Repair]) -> bool:
    """A copy that later took a template's place inherits what had been done to that template."""
    template_id = served.published.template_id
    if repair.template_id != template_id:
        copies = (each.version for each in later if each.template_id == repair.template_id)
        return not repair.version and any(c and c.template_id == template_id for c in copies)
    # A correction must not undo a version that has been published since.
    since = Version.objects.filter(pk=served.version_id, published_at__gt=repair.applied_at)
    return not repair.version or not since.exists()


def _score(question: Question, typed: Mapping[str, str], scheme: str) -> Fraction:
    served = question.variant
    statuses = {mark.part: served.status_of(mark) for mark in engine.mark(served.reopen(), typed)}
    return question_score(question, statuses, scheme)


def _store(questions: Sequence[Question], log: Sequence[Repaired]) -> None:
    variants = [question.variant for question in questions]
    ServedVariant.objects.bulk_update(variants, ["version", "record", "original", "awarded"])
    Question.objects.bulk_update(questions, ["floor"])
    # What was logged while the attempt was under way had no scores.
    scoreless = Repaired.objects.filter(variant__in=variants, old_score=None)
    scoreless.filter(repair__in=[entry.repair for entry in log]).delete()
    Repaired.objects.bulk_create(log, ignore_conflicts=True)
