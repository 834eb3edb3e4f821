"""How others have done on the same question in quizzes. It never names anyone."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import median_low

import numpy as np

from quizbank.quizzes.models import Question
from quizbank.site.memo import fresh_for

FEWEST_OTHERS = 20
MOST_READ = 500


@dataclass(frozen=True, slots=True)
class Peers:
    share_right: Fraction  # of those who earned all its marks
    usual_seconds: int | None  # the median


def peers_of(question: Question) -> Peers | None:
    served = question.variant
    met = _recently_met()(served.published.template_id, served.record.get("only"))
    others = met[met[:, 0] != served.student_id, 1:].tolist()
    if len(others) < FEWEST_OTHERS:
        return None
    times = [seconds for _, seconds in others if seconds]
    return Peers(
        Fraction(sum(right for right, _ in others), len(others)),
        median_low(times) if len(times) >= FEWEST_OTHERS else None,
    )


@fresh_for(seconds=60)
def _recently_met() -> Callable[[int, str | None], np.ndarray]:
    return lru_cache(maxsize=100)(_met)


def _met(template_id: int, part: str | None) -> np.ndarray:
    """Each student's earliest of the latest meetings, as (student, right, seconds).

    A withheld score plays no part.
    """
    released = Question.objects.filter(
        variant__version__template=template_id,
        attempt__scores_released=True,
        attempt__preview_of=None,
        score__isnull=False,
    )
    columns = ("variant__student", "variant__record", "score", "marks", "seconds")
    latest = released.order_by("-pk").values_list(*columns)[:MOST_READ]
    earliest = {
        student: (student, score >= marks, seconds)
        for student, record, score, marks, seconds in latest
        if record.get("only") == part
    }
    return np.array(list(earliest.values()), np.int64).reshape(-1, 3)
