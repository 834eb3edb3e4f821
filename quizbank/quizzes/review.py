"""A graded attempt, question by question and by topic, and where its marks went."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from quizbank import engine
from quizbank.answers.display import PartView, Verdict
from quizbank.answers.models import Answer, Status
from quizbank.bank.models import Topic
from quizbank.quizzes import recent
from quizbank.quizzes.models import Attempt, Question
from quizbank.quizzes.scoring import RIGHT, part_marks, part_scores
from quizbank.quizzes.sheet import typed_in

ROUNDING = ("too-few-decimals", "just-outside")
LONGEST_UNFOLDED = 10  # questions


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

    @property
    def outcome(self) -> tuple[str, str]:
        """A word or two, and their tone."""
        if self.question.override is not None:
            return "Set by the instructor", ""
        if self.score == self.question.floor:
            return "Kept after a regrade", ""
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
    answers = Answer.objects.current().filter(variant__in=[q.variant_id for q in questions])
    logged: dict[int, dict[str, tuple[str, str]]] = defaultdict(dict)
    for variant_id, part, status, diagnosis in answers.values_list(
        "variant", "part", "status", "diagnosis"
    ):
        logged[variant_id][part] = status, diagnosis
    return [_reviewed(attempt, q, logged[q.variant_id], solutions) for q in questions]


def _reviewed(
    attempt: Attempt, question: Question, logged: dict[str, tuple[str, str]], solutions: bool
) -> Reviewed:
    variant = recent.variant_of(question.variant)
    typed = typed_in(attempt.sheet[question.position])
    shown = partial(
        PartView, locked=True, revealed=solutions, announced=False, prefix=f"q{question.number}"
    )
    views, statuses, diagnoses = [], {}, {}
    for part, mark in zip(variant.parts, recent.marks_of(question.variant, typed), strict=True):
        status, diagnosis = logged.get(part.name, (mark.status, mark.diagnosis))  # a preview's
        statuses[part.name], diagnoses[part.name] = status, diagnosis if solutions else ""
        verdict = Verdict.of(mark, status) if solutions else Verdict(Status(status))
        views.append(shown(part, typed[part.name], verdict))
    losses = list(_losses(question, variant, statuses, diagnoses, attempt.scheme))
    topic = question.variant.published.topic
    return Reviewed(question, question.score or Fraction(0), variant, topic, views, losses)


def _losses(
    question: Question,
    variant: engine.Variant,
    statuses: dict[str, str],
    diagnoses: dict[str, str],
    scheme: str,
) -> Iterator[Loss]:
    if question.override is not None:
        yield Loss("Marks set by your instructor", question.marks - question.override)
        return
    worth, earned = part_marks(question), part_scores(question, statuses, scheme)
    if question.floor is not None and question.floor > sum(earned.values()):
        yield Loss("Marks as they stood before a regrade", question.marks - question.floor)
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


def folded_numbers(rows: Sequence[Reviewed]) -> set[int]:
    """A long review shows in full only what lost marks or was regraded."""
    if len(rows) <= LONGEST_UNFOLDED:
        return set()
    return {
        row.question.number
        for row in rows
        if row.score >= row.question.marks and not row.question.variant.original
    }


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
