"""Never lowering a score.

Marks to all can be taken back and a set mark cleared, so neither may get into a kept mark for good.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.quizzes.models import Question
from quizbank.quizzes.scoring import earned


class Worth(NamedTuple):
    """A question's mark, were none set by hand."""

    awarded: Fraction
    unawarded: Fraction


def worth(
    question: Question, served: ServedVariant, typed: Mapping[str, str], scheme: str
) -> Worth:
    marks = engine.mark(served.reopen(), typed)
    statuses = {mark.part: served.status_of(mark) for mark in marks}
    return worth_of(question, statuses, {mark.part: mark.status for mark in marks}, scheme)


def worth_of(
    question: Question, statuses: Mapping[str, str], unawarded: Mapping[str, str], scheme: str
) -> Worth:
    awarded = earned(question, statuses, scheme, question.floor)
    if (statuses, question.floor) == (unawarded, question.unawarded_floor):
        return Worth(awarded, awarded)
    return Worth(awarded, earned(question, unawarded, scheme, question.unawarded_floor))


def keep(question: Question, before: Worth, after: Worth) -> Fraction | None:
    """Hold up what would fall. Gives the mark that the student is spared, if there is one."""
    if after.unawarded < before.unawarded:
        question.unawarded_floor = before.unawarded
    if after.awarded >= before.awarded:
        return None
    question.floor = before.awarded
    return after.awarded if question.override is None else None
