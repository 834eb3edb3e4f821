"""A graded attempt, question by question and by topic, and where its marks went."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from quizbank import engine
from quizbank.answers.display import PartView, Verdict
from quizbank.answers.marks import Outcome
from quizbank.answers.models import Ruling
from quizbank.answers.rows import AnswerRow, logged_rows
from quizbank.answers.worth import RIGHT, Status, Worth
from quizbank.bank.models import Topic
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.peers import Peers, peers_of
from quizbank.quizzes.pins import rulings_in
from quizbank.quizzes.scoring import outcome_of

ROUNDING = ("too-few-decimals", "just-outside")


@dataclass(frozen=True, slots=True)
class Loss:
    cause: str
    marks: Fraction
    is_mistake: bool = False  # a named one


@dataclass(frozen=True, slots=True)
class Reviewed:
    question: Question
    score: Fraction
    variant: engine.Variant
    topic: Topic
    views: list[PartView]
    losses: list[Loss]  # they add up to the question's marks less its score
    is_set: bool  # by an instructor
    is_kept: bool  # from falling
    seconds: int

    @property
    def peers(self) -> Peers | None:
        return peers_of(self.question)

    @property
    def outcome(self) -> tuple[str, str]:
        """A word or two, and their tone."""
        if self.is_set:
            return "Set by the instructor", ""
        if self.is_kept:
            return "Kept after a fix", ""
        if self.score >= self.question.marks:
            return "Correct", "good"
        if self.score > 0:
            return "Partly correct", "warn"
        if all(view.verdict and view.verdict.status == Status.INVALID for view in self.views):
            return Status.INVALID.label, "warn"
        return ("Incorrect", "bad") if any(v.typed for v in self.views) else ("Not answered", "")


@dataclass(frozen=True, slots=True)
class TopicResult:
    topic: Topic
    score: Fraction
    out_of: Fraction

    @property
    def filled(self) -> Fraction:
        return min(max(self.score / self.out_of, Fraction(0)), Fraction(1))


@dataclass(frozen=True, slots=True)
class LossTotal:
    cause: str
    is_mistake: bool
    marks: Fraction
    numbers: list[int]  # of the questions


def reviewed_questions(
    attempt: Attempt, questions: Sequence[Question], *, solutions: bool
) -> list[Reviewed]:
    """Without `solutions` there are verdicts, but nothing that points to a key."""
    logged = logged_rows([question.variant_id for question in questions])
    holding = rulings_in(attempt.quiz_id) if attempt.score is None else []
    return [_reviewed(attempt, q, logged[q.variant_id], holding, solutions) for q in questions]


def _reviewed(
    attempt: Attempt,
    question: Question,
    logged: Sequence[AnswerRow],
    holding: Sequence[Ruling],
    solutions: bool,
) -> Reviewed:
    """The stored verdicts are shown, since the stored score is. A preview has none, nor has an
    attempt that was only marked ahead.
    """
    _, found = outcome_of(attempt, question, holding)
    keys, stored = found.keys, {row.part: row for row in logged}
    shown = partial(
        PartView, locked=True, revealed=solutions, announced=False, prefix=f"q{question.number}"
    )
    views, statuses, diagnoses = [], {}, {}
    for last in found.tries[-len(keys.variant.parts) :]:
        name = last.part.name
        status = statuses[name] = stored.get(name, last).status
        diagnoses[name] = stored.get(name, last.mark).diagnosis if solutions else ""
        verdict = Verdict.of(last.mark, status) if solutions else Verdict(Status(status))
        views.append(shown(last.part, last.typed, verdict))
    score = (found.score if question.score is None else question.score) or Fraction(0)
    worth = Worth(question.marks, attempt.scheme)
    losses = list(_losses(found, worth, statuses, diagnoses))
    is_set = keys.set_mark is not None
    topic, seconds = keys.version.topic, attempt.sheet[question.position]["seconds"]
    return Reviewed(
        question, score, keys.variant, topic, views, losses, is_set, found.is_kept, seconds
    )


def _losses(
    found: Outcome, on_offer: Worth, statuses: dict[str, str], diagnoses: dict[str, str]
) -> Iterator[Loss]:
    variant, lost = found.keys.variant, on_offer.marks - (found.score or 0)
    if found.keys.set_mark is not None:
        yield Loss("Marks set by your instructor", lost)
        return
    worth, earned = on_offer.shares(variant), on_offer.by_part(variant, statuses)
    if found.keys.applied and found.score != sum(earned.values()):
        yield Loss("Marks as they were before a fix", lost)
        return
    for part in variant.parts:
        status, diagnosis = statuses[part.name], diagnoses[part.name]
        missed = worth[part.name] - max(earned[part.name], Fraction(0))
        if earned[part.name] < 0:
            yield Loss("Negative marking", -earned[part.name])
        if status in RIGHT:
            yield Loss("Right parts of a question that was not all right", missed)
        elif status == Status.BLANK:
            yield Loss("Left blank", missed)
        elif status == Status.INVALID:
            yield Loss("Could not be read", missed)
        elif diagnosis in ROUNDING:
            yield Loss("Rounding", missed)
        elif diagnosis:
            yield Loss(part.template.describe(diagnosis), missed, is_mistake=True)
        else:
            yield Loss("Wrong answers", missed)


def marks_lost(rows: Sequence[Reviewed]) -> list[LossTotal]:
    """The costliest cause comes first."""
    found = defaultdict(list)
    for row in rows:
        for loss in row.losses:
            if loss.marks:
                found[loss.cause, loss.is_mistake].append((loss.marks, row.question.number))
    totals = [
        LossTotal(
            *cause, sum((marks for marks, _ in each), Fraction()), sorted({n for _, n in each})
        )
        for cause, each in found.items()
    ]
    return sorted(totals, key=lambda total: -total.marks)


def by_topic(rows: Sequence[Reviewed]) -> list[TopicResult]:
    """The weakest comes first."""
    scores: dict[Topic, Fraction] = defaultdict(Fraction)
    marks: dict[Topic, Fraction] = defaultdict(Fraction)
    for row in rows:
        scores[row.topic] += row.score
        marks[row.topic] += row.question.marks
    results = [TopicResult(topic, scores[topic], marks[topic]) for topic in marks]
    return sorted(results, key=lambda result: result.score / result.out_of)
