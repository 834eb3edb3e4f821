"""One quiz: how its scores fell, and how well each template in it worked.

Scores are those of the attempts that count. Questions are judged on first attempts, since a
student who has seen the solutions says little about them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from django.db.models.lookups import Exact

from quizbank.answers.models import Answer, Status
from quizbank.answers.worth import RIGHT
from quizbank.bank.models import Template
from quizbank.dashboards import statistics
from quizbank.dashboards.papers import Papers, graded_attempts, questions_from
from quizbank.quizzes.course_bank import versions_seen_by
from quizbank.quizzes.models import MARKING_TEMPLATE, Question, Quiz
from quizbank.quizzes.scoring import counted_attempt, outcome_of

BANDS = 10
TOO_EASY, TOO_HARD, WEAK = 0.95, 0.25, 0.1


@dataclass(frozen=True, slots=True)
class Band:
    number: int
    attempts: list[int]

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
    full_marks: int  # students who earned them
    facility: float | None
    discrimination: float | None
    timed: int  # students with a time; one who never opened it has none
    seconds: int | None
    doubts: list[str]  # about its key
    awarded: bool

    @property
    def is_whole(self) -> bool:
        judged = () if self.awarded else (self.discrimination,)
        return None not in (*judged, self.seconds)

    @property
    def remark(self) -> str:
        if self.awarded:
            return Status.AWARDED.label
        if self.facility is not None and self.facility <= TOO_HARD:
            return "Hard: go over it"
        if self.facility is not None and self.facility >= TOO_EASY:
            return "Nearly full marks"
        if self.discrimination is not None and self.discrimination < WEAK:
            return "Tells little"
        return ""


def counted_shares(quiz: Quiz, section: str = "") -> dict[int, float]:
    """By the id of each student's counted attempt, the share of the marks that it earned."""
    own = defaultdict(list)
    for attempt in graded_attempts(quiz, section).only(
        "quiz", "student", "number", "score", "out_of"
    ):
        own[attempt.student_id].append(attempt)
    counted = (counted_attempt(attempts, quiz.counting) for attempts in own.values())
    return {attempt.pk: float(attempt.share or 0) for attempt in counted if attempt}


def distribution(shares: Mapping[int, float]) -> list[Band]:
    bands = [Band(number, []) for number in range(BANDS)]
    for attempt, share in shares.items():
        bands[max(0, min(int(share * BANDS), BANDS - 1))].attempts.append(attempt)
    return bands


def question_figures(quiz: Quiz, papers: Papers, only: int | None = None) -> list[QuestionFigures]:
    """A row a template, or `only` one, in the quiz's order."""
    ids, firsts = np.unique(papers.template, return_index=True)
    items = dict(zip(ids.tolist(), papers.item[firsts].tolist(), strict=True))
    templates = Template.objects.filter(pk__in=items if only is None else items.keys() & {only})
    titles = dict(versions_seen_by(quiz.course_id).values_list("template", "title"))
    for template in templates:  # what an author has since called a withdrawn one is private
        template.title = titles[template.pk]
    doubts = _doubts(papers, only)
    return [
        _figures(papers, template, doubts[template.pk])
        for template in sorted(templates, key=lambda each: (items[each.pk], each.title))
    ]


def marks_set_aside(quiz: Quiz, template_id: int, section: str) -> dict[str, int]:
    """On how many attempts the template's mark was `kept` by a regrade, or set `by_hand`."""
    questions = questions_from(template_id, quiz, section)
    ruled = questions.filter(variant__ruling_ids__isnull=False).select_related("attempt", "variant")
    found = [(each.attempt_id, outcome_of(each.attempt, each)[1]) for each in ruled]
    return {
        "kept": len({attempt for attempt, outcome in found if outcome.is_kept}),
        "by_hand": len(
            {attempt for attempt, outcome in found if outcome.keys.set_mark is not None}
        ),
    }


def _figures(papers: Papers, template: Template, doubts: list[str]) -> QuestionFigures:
    """A student who drew the template twice is still one student."""
    own = papers.template == template.pk
    (score, marks), (rest, rest_marks) = papers.totals(own), papers.totals(~own)
    given, paired = marks > 0, (marks > 0) & (rest_marks > 0)
    awarded = bool(papers.awarded[own].any())
    facility = correlation = None
    if not awarded:
        facility = statistics.facility(score[given] / marks[given])
        correlation = statistics.discrimination(
            score[paired] / marks[paired], rest[paired] / rest_marks[paired]
        )
        if statistics.is_backwards(correlation, int(paired.sum())):
            doubts = [*doubts, "Weaker students did better on it than stronger ones."]
    times = papers.times(own)
    seconds = statistics.median_seconds(times)
    return QuestionFigures(
        template,
        int(given.sum()),
        int(np.isclose(score, marks)[given].sum()),
        facility,
        correlation,
        len(times),
        seconds,
        doubts,
        awarded,
    )


def _doubts(papers: Papers, only: int | None) -> dict[int, list[str]]:
    """By template, what the answers of the top third of the class say against its keys."""
    doubts: dict[int, list[str]] = defaultdict(list)
    if len(papers.attempts) < statistics.FEWEST_FOR_A_CORRELATION:
        return doubts
    score, marks = papers.totals()
    ranked = papers.attempts[np.argsort(-score / marks, kind="stable")].tolist()
    # Starting from the questions keeps the database from walking a template's whole practice log.
    questions = Question.objects.filter(attempt__in=ranked[: math.ceil(len(ranked) / 3)])
    if only is not None:
        questions = questions.filter(Exact(MARKING_TEMPLATE, only))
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
