"""The marks on a quiz's first attempts, as columns with a row for each question of each paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from django.db.models import Case, Exists, OuterRef, QuerySet, TextField, When
from django.db.models.functions import Cast
from django.db.models.lookups import Exact
from numpy.typing import NDArray

from quizbank.answers.models import Answer, Status
from quizbank.dashboards.cohort import enrolled
from quizbank.quizzes.models import MARKING_TEMPLATE, AttemptQuerySet, Question, Quiz


def graded_attempts(quiz: Quiz, section: str) -> AttemptQuerySet:
    return quiz.attempts.graded().filter(student__in=enrolled(quiz.course_id, section))


def first_attempts(quiz: Quiz, section: str) -> AttemptQuerySet:
    return graded_attempts(quiz, section).filter(number=1)


def questions_from(template_id: int, quiz: Quiz, section: str) -> QuerySet[Question]:
    """Those of the first attempts that this template marks."""
    return Question.objects.filter(
        Exact(MARKING_TEMPLATE, template_id), attempt__in=first_attempts(quiz, section)
    )


@dataclass(frozen=True, eq=False)
class Papers:
    attempts: NDArray  # one id a paper, ascending
    paper: NDArray  # the question's place in `attempts`
    item: NDArray
    template: NDArray
    seconds: NDArray
    score: NDArray
    marks: NDArray
    awarded: NDArray  # its marks, or some of them, were given to all

    @classmethod
    def of(cls, quiz: Quiz, section: str = "") -> "Papers":
        questions = Question.objects.filter(
            attempt__in=first_attempts(quiz, section), score__isnull=False
        )
        given = Answer.objects.current().filter(variant=OuterRef("variant"), status=Status.AWARDED)
        rows = questions.order_by().values_list(
            *("attempt", "item", MARKING_TEMPLATE, "seconds"),
            *(Cast(name, TextField()) for name in ("score", "marks")),
            Case(When(variant__ruling_ids__isnull=False, then=Exists(given)), default=False),
        )
        attempt, item, template, seconds, score, marks, awarded = (
            list(zip(*rows, strict=True)) or [()] * 7
        )
        attempts, paper = np.unique(np.array(attempt, int), return_inverse=True)
        return cls(
            attempts,
            paper,
            item=np.array([each or 0 for each in item], int),
            template=np.array(template, int),
            seconds=np.array(seconds, int),
            score=_numbers(score),
            marks=_numbers(marks),
            awarded=np.array(awarded, bool),
        )

    def totals(self, questions: NDArray | bool = True) -> tuple[NDArray, NDArray]:
        """Each paper's score and marks, over all of its questions or those in a mask."""
        return (
            np.bincount(self.paper, self.score * questions),
            np.bincount(self.paper, self.marks * questions),
        )

    def times(self, questions: NDArray) -> NDArray:
        """For each paper that spent time on these questions, its mean seconds on one."""
        timed = questions & (self.seconds > 0)
        counts = np.bincount(self.paper[timed])
        seconds = np.bincount(self.paper[timed], self.seconds[timed])
        return seconds[counts > 0] / counts[counts > 0]

    def lined_up(self) -> NDArray:
        """Scores, with a row a paper and a column a question, however they were shuffled.

        If the quiz's length was edited, only papers of the commonest length are kept.
        """
        lengths = np.bincount(self.paper)
        usual = np.bincount(lengths, minlength=1).argmax()
        order = np.lexsort((self.template, self.item, self.paper))
        return self.score[order[lengths[self.paper[order]] == usual]].reshape(-1, usual or 1)


def _numbers(fractions: Sequence[str]) -> NDArray:
    """There are few distinct marks, and each `Fraction` is slow to make."""
    values = {text: float(Fraction(text)) for text in set(fractions)}
    return np.array([values[text] for text in fractions])
