"""One quiz: how its scores fell, and how well each template in it worked.

Scores are those of the attempts that count. Questions are judged on first attempts, since a
student who has seen the solutions says little about them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from quizbank.answers.models import Answer, Status
from quizbank.bank.models import Template
from quizbank.dashboards import statistics
from quizbank.dashboards.cohort import enrolled
from quizbank.quizzes.models import Attempt, AttemptQuerySet, Question, Quiz
from quizbank.quizzes.scoring import RIGHT, counted_attempt

BANDS = 10
TOO_EASY, TOO_HARD, WEAK = 0.95, 0.25, 0.1


class Marked(NamedTuple):
    """One question of one paper. Sorting lines up the papers' questions, however shuffled."""

    item: int
    template: int
    position: int
    score: float
    marks: float
    seconds: int
    awarded: bool  # its marks, or some of them, were given to all


Papers = Mapping[int, Sequence[Marked]]  # by attempt


@dataclass(frozen=True, slots=True)
class Band:
    number: int
    attempts: list[Attempt]

    @property
    def low(self) -> int:
        return self.number * 100 // BANDS

    @property
    def label(self) -> str:
        if self.number == BANDS - 1:
            return f"{self.low}% or more"
        high = self.low + 100 // BANDS
        return f"{self.low}% to under {high}%" if self.number else f"Under {high}%"


@dataclass(frozen=True, slots=True)
class QuestionFigures:
    template: Template
    students: int
    facility: float | None
    discrimination: float | None
    seconds: int | None
    doubts: list[str]  # about its key
    awarded: bool

    @property
    def remark(self) -> str:
        if self.awarded:
            return Status.AWARDED.label
        if self.facility is not None and self.facility <= TOO_HARD:
            return "Hard: go over it"
        if self.facility is not None and self.facility >= TOO_EASY:
            return "Nearly all were right"
        if self.discrimination is not None and self.discrimination < WEAK:
            return "Tells little"
        return ""


def graded_attempts(quiz: Quiz) -> AttemptQuerySet:
    return quiz.attempts.graded().filter(student__in=enrolled(quiz.course_id))


def first_attempts(quiz: Quiz) -> AttemptQuerySet:
    return graded_attempts(quiz).filter(number=1)


def counted_attempts(quiz: Quiz) -> list[Attempt]:
    own = defaultdict(list)
    for attempt in graded_attempts(quiz).only("quiz", "student", "number", "score", "out_of"):
        own[attempt.student_id].append(attempt)
    return [found for each in own.values() if (found := counted_attempt(each, quiz.counting))]


def distribution(attempts: Sequence[Attempt]) -> list[Band]:
    bands = [Band(number, []) for number in range(BANDS)]
    for attempt in attempts:
        bands[max(0, min(int((attempt.share or 0) * BANDS), BANDS - 1))].attempts.append(attempt)
    return bands


@lru_cache(maxsize=1024)
def _number(fraction: str) -> float:
    return float(Fraction(fraction))


def papers_of(quiz: Quiz) -> Papers:
    """Marks are read as text: there are few distinct ones, and each `Fraction` is slow to make."""
    questions = Question.objects.filter(attempt__in=first_attempts(quiz), score__isnull=False)
    rows = questions.order_by().values_list(
        *("attempt", "item", "variant__version__template", "position", "seconds"),
        *(Cast(name, TextField()) for name in ("score", "marks", "variant__awarded")),
    )
    papers = defaultdict(list)
    for attempt, item, template, position, seconds, score, marks, awarded in rows:
        earned = _number(score), _number(marks)
        papers[attempt].append(
            Marked(item or 0, template, position, *earned, seconds, awarded not in (None, "[]"))
        )
    return papers


def reliability(papers: Papers) -> tuple[float | None, int]:
    """With its sample size. If the quiz's length was edited, the commonest length is used."""
    lengths = Counter(map(len, papers.values()))
    usual = max(lengths, key=lengths.__getitem__, default=0)
    rows = [[q.score for q in sorted(paper)] for paper in papers.values() if len(paper) == usual]
    return statistics.reliability(rows), len(rows)


@dataclass(slots=True)
class _Sample:
    """The students who were given one template."""

    item: int
    awarded: bool = False
    shares: list[float] = field(default_factory=list)
    seconds: list[int] = field(default_factory=list)
    beside_the_rest: list[tuple[float, float]] = field(default_factory=list)

    def figures(self, template: Template, doubts: list[str]) -> QuestionFigures:
        facility = correlation = None
        if not self.awarded:
            pairs = self.beside_the_rest
            facility = statistics.facility(self.shares)
            correlation = statistics.discrimination([x for x, _ in pairs], [y for _, y in pairs])
            if statistics.is_backwards(correlation, len(pairs)):
                doubts = [*doubts, "Weaker students did better on it than stronger ones."]
        seconds = statistics.median_seconds(self.seconds)
        return QuestionFigures(
            template, len(self.shares), facility, correlation, seconds, doubts, self.awarded
        )


def question_figures(papers: Papers, only: int | None = None) -> list[QuestionFigures]:
    """A row a template, or `only` one, in the quiz's order."""
    samples, doubts = _samples(papers, only), _doubts(papers, only)
    templates = sorted(
        Template.objects.filter(pk__in=samples),
        key=lambda template: (samples[template.pk].item, template.title),
    )
    return [samples[each.pk].figures(each, doubts[each.pk]) for each in templates]


def _samples(papers: Papers, only: int | None) -> dict[int, _Sample]:
    """A student who drew a template twice is still one student."""
    samples: dict[int, _Sample] = {}
    for paper in papers.values():
        total, out_of = _totals(paper)
        own = defaultdict(list)
        for question in paper:
            if only is None or only == question.template:
                own[question.template].append(question)
        for template, questions in own.items():
            if template not in samples:
                samples[template] = _Sample(questions[0].item)
            sample = samples[template]
            for question in questions:
                sample.awarded |= question.awarded
                if question.seconds:  # or else it was never opened
                    sample.seconds.append(question.seconds)
            score, marks = _totals(questions)
            sample.shares.append(score / marks)
            if len(questions) < len(paper):
                sample.beside_the_rest.append((score / marks, (total - score) / (out_of - marks)))
    return samples


def _totals(questions: Sequence[Marked]) -> tuple[float, float]:
    score = marks = 0.0
    for question in questions:
        score += question.score
        marks += question.marks
    return score, marks


def _doubts(papers: Papers, only: int | None) -> dict[int, list[str]]:
    """By template, what the answers of the top third of the class say against its keys."""
    doubts: dict[int, list[str]] = defaultdict(list)
    if len(papers) < statistics.FEWEST_FOR_A_CORRELATION:
        return doubts
    totals = {attempt: _totals(paper) for attempt, paper in papers.items()}
    ranked = sorted(totals, key=lambda attempt: (-totals[attempt][0] / totals[attempt][1], attempt))
    # Starting from the questions keeps the database from walking a template's whole practice log.
    questions = Question.objects.filter(attempt__in=ranked[: math.ceil(len(ranked) / 3)])
    if only is not None:
        questions = questions.filter(variant__version__template=only)
    strongest = Answer.objects.current().filter(variant__in=questions.values("variant"))
    right: Counter[tuple[int, str]] = Counter()
    wrong = defaultdict(list)
    for template, part, status, diagnosis, value in strongest.values_list(
        "template", "part", "status", "diagnosis", "value"
    ):
        if status in RIGHT:
            right[template, part] += 1
        elif status == Status.INCORRECT:
            wrong[template, part].append(diagnosis or value)
    for (template, part), names in sorted(wrong.items()):
        if doubt := statistics.doubt_about_key(right[template, part], names):
            doubts[template].append(f"In the part “{part}”, {doubt}")
    return doubts
