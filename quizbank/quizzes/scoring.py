"""An attempt's marks: what the rule is given, the one writer of scores, and which counts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizbank import engine
from quizbank.answers.log import OvertakenError
from quizbank.answers.marks import Check, Outcome, outcome
from quizbank.answers.models import Ruling
from quizbank.answers.rows import AnswerRow, Marked
from quizbank.answers.worth import Worth
from quizbank.quizzes.models import Attempt, Counting, Question
from quizbank.quizzes.pins import rulings_in
from quizbank.quizzes.sheet import typed_in
from quizbank.site.sql import bulk


def checks_of(attempt: Attempt, position: int) -> list[Check]:
    """The sheet. An answer changed after release earns the marks; mastery goes by the first."""
    at = attempt.ended_at or attempt.deadline or attempt.started_at
    last = typed_in(attempt.sheet[position])
    first = typed_in(attempt.released_sheet[position]) if attempt.released_sheet else last
    sheet = Check(at, last, list(last), [p for p in last if first[p] == last[p]], is_sheet=True)
    replaced = [part for part in last if first[part] not in ("", last[part])]
    return [Check(at, first, replaced, replaced), sheet] if replaced else [sheet]


def outcome_of(
    attempt: Attempt,
    question: Question,
    holding: Sequence[Ruling] = (),
    as_served: engine.Variant | None = None,
    *,
    ended: bool = True,
) -> tuple[list[Ruling], Outcome]:
    """Under its own rulings and those `holding` in the quiz. It writes nothing."""
    facts = question.variant.facts(as_served)
    rulings = question.variant.rulings_among(holding, facts)
    checks = checks_of(attempt, question.position) if ended else []
    return rulings, outcome(facts, checks, rulings, Worth(question.marks, attempt.scheme))


@dataclass(frozen=True, slots=True)
class Scored:
    attempt: Attempt
    question: Question  # as it is stored
    marked: Marked

    @property
    def gain(self) -> Fraction:
        return (self.marked.score or Fraction(0)) - (self.question.score or 0)


def score_all(
    attempt: Attempt,
    questions: Sequence[Question],
    logged: Mapping[int, Sequence[AnswerRow]],
    *,
    ended: bool = True,
) -> list[Scored]:
    holding = rulings_in(attempt.quiz_id) if attempt.quiz_id else []
    scored = []
    for question in questions:
        served = question.variant
        found = outcome_of(attempt, question, holding, ended=ended)
        scored.append(
            Scored(attempt, question, Marked.of(served, *found, logged.get(served.pk, ())))
        )
    return scored


class ScoreUpdate:
    """Write it in one transaction with the `LogUpdate` of the same questions, and before that."""

    def __init__(self, scored: Sequence[Scored], **changes: Any) -> None:
        """`changes` are to the attempts' other columns."""
        papers: dict[Attempt, list[Scored]] = defaultdict(list)
        for each in sorted(scored, key=lambda each: each.attempt.pk):
            papers[each.attempt].append(each)
        self._claims = [
            (attempt, {**changes, "score": _total(attempt, own), "revision": attempt.revision + 1})
            for attempt, own in papers.items()
        ]
        attempts = ((*new.values(), old.pk, old.revision) for old, new in self._claims)
        questions = ((each.marked.score, _seconds(each), each.question.pk) for each in scored)
        self._statements = [
            bulk.update(Attempt, [*changes, "score", "revision"], ["id", "revision"], attempts),
            bulk.update(Question, ["score", "seconds"], ["id"], questions),
        ]

    def write(self) -> None:
        if not all(statement.run() for statement in self._statements):
            raise OvertakenError
        for attempt, new in self._claims:
            for name, value in new.items():
                setattr(attempt, name, value)


def _total(attempt: Attempt, scored: Sequence[Scored]) -> Fraction | None:
    if scored[0].marked.score is None:
        return None
    if len(scored) == len(attempt.sheet):
        return sum((each.marked.score or Fraction() for each in scored), Fraction())
    return sum((each.gain for each in scored), attempt.score or Fraction())


def _seconds(scored: Scored) -> int:
    return scored.attempt.sheet[scored.question.position]["seconds"]


def counted_attempt(attempts: Iterable[Attempt], counting: str) -> Attempt | None:
    """Of one student's attempts at one quiz, the graded one that counts.

    For a student's own page, pass only those whose scores are released.
    """
    graded = sorted((a for a in attempts if a.score is not None), key=lambda a: a.number)
    if counting == Counting.FIRST:  # none while the first is reopened
        graded = [attempt for attempt in graded if attempt.number == 1]
    if not graded:
        return None
    if counting == Counting.BEST:
        return max(graded, key=lambda attempt: attempt.share or 0)
    return graded[-1]
