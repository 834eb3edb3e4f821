"""A repair holds for everyone who sits the quiz, however late they start or finish.

Each question is taken back to how it was served, and put through the quiz's repairs in order. So
it ends with the keys and the kept mark that it would have had if it had been graded before them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any

from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Version
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.scoring import weights_of
from quizbank.quizzes.sheet import typed_in
from quizbank.quizzes.stand_ins import StandIns
from quizbank.regrading.keeping import Worth, keep, worth
from quizbank.regrading.models import Repair, Repaired
from quizbank.regrading.remedies import Correction, Remedy, remedy_of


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
        served.awarded = question.floor = question.unawarded_floor = None
        question.parts = weights_of(served.reopen())
    for repair, remedy in _bearing_on(served, repairs):
        before = worth(question, served, typed, attempt.scheme)
        entry = Repaired(
            repair=repair,
            variant=served,
            old_version_id=served.version_id,
            old_record=served.record,
            old_score=_shown(question, before),
            before_release=True,
        )
        with suppress(engine.DrawError):  # it stays as it is, as it would have at the time
            if remedy.mend(served, question):
                served.original = served.original or [entry.old_version_id, entry.old_record]
                after = worth(question, served, typed, attempt.scheme)
                if repair.never_lower:
                    entry.spared_from = keep(question, before, after)
                entry.new_score = _shown(question, after if entry.spared_from is None else before)
                yield entry


def _bearing_on(
    served: ServedVariant, repairs: Sequence[Repair]
) -> Iterator[tuple[Repair, Remedy]]:
    """A copy inherits what was done to the template that it stood for when it was served."""
    as_served = served.published
    made_before = sum(repair.last_variant < served.pk for repair in repairs)
    stand_ins = list(accumulate(repairs, _linked, initial=StandIns({})))
    for place, repair in enumerate(repairs):
        family = stand_ins[max(place, made_before)].family_of(repair.template_id)
        if as_served.template_id not in family:
            continue
        if repair.version and _is_outdated(repairs[place:made_before], as_served.version_id):
            yield repair, Correction(served.version)  # it still ends a widened range
        else:
            yield repair, remedy_of(repair)


def _linked(stand_ins: StandIns, repair: Repair) -> StandIns:
    if repair.version is None:
        return stand_ins
    return stand_ins.after(repair.template_id, repair.version.template_id)


def _is_outdated(until_served: Sequence[Repair], version_id: int) -> bool:
    """Whether the first of these would undo a version that was published, or chosen, after it."""
    if not until_served:
        return False
    correction, *later = until_served
    since = Version.objects.filter(pk=version_id, published_at__gt=correction.applied_at)
    return any(repair.version_id == version_id for repair in later) or since.exists()


def _shown(question: Question, value: Worth) -> Fraction:
    return value.awarded if question.override is None else question.override


def _store(questions: Sequence[Question], log: Sequence[Repaired]) -> None:
    variants = [question.variant for question in questions]
    ServedVariant.objects.bulk_update(variants, ["version", "record", "original", "awarded"])
    Question.objects.bulk_update(questions, ["parts", "floor", "unawarded_floor"])
    # What was logged while the attempt was under way had no scores.
    scoreless = Repaired.objects.filter(variant__in=variants, old_score=None)
    scoreless.filter(repair__in=[entry.repair for entry in log]).delete()
    Repaired.objects.bulk_create(log, ignore_conflicts=True)
