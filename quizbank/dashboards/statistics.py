"""Classical test statistics. Each is None when there is too little data to mean anything."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

FEWEST_FOR_A_MEAN = 5
FEWEST_FOR_A_CORRELATION = 20
FEWEST_QUESTIONS = 3
FEWEST_STRONG = 7
HARDLY_ANY = 0.15
NO_SPREAD = 1e-12

Numbers = Sequence[float] | NDArray


def facility(shares: Numbers) -> float | None:
    """The mean share of a question's marks that students earned."""
    return float(np.mean(shares)) if len(shares) >= FEWEST_FOR_A_MEAN else None


def median(values: Numbers) -> float | None:
    return float(np.median(values)) if len(values) >= FEWEST_FOR_A_MEAN else None


def median_seconds(times: Numbers) -> int | None:
    middle = median(times)
    return None if middle is None else round(middle)


def discrimination(shares: Numbers, rest: Numbers) -> float | None:
    """Pearson's correlation of a question's marks with those for the rest of the paper."""
    if len(shares) < FEWEST_FOR_A_CORRELATION or min(np.var(shares), np.var(rest)) < NO_SPREAD:
        return None
    return float(np.corrcoef(shares, rest)[0, 1])


def reliability(papers: Sequence[Numbers] | NDArray) -> float | None:
    """Cronbach's alpha, k/(k − 1) · (1 − Σ var(question) / var(total)), from a row a student.

    Where a column is filled from a pool, the luck of the draw counts as error, as it should.
    """
    if len(papers) < FEWEST_FOR_A_CORRELATION or len(papers[0]) < FEWEST_QUESTIONS:
        return None
    marks = np.array(papers)
    questions, spread = marks.shape[1], marks.sum(axis=1).var()
    if spread < NO_SPREAD:
        return None
    return float(questions / (questions - 1) * (1 - marks.var(axis=0).sum() / spread))


def is_backwards(correlation: float | None, students: int) -> bool:
    """Whether weaker students did better by more than luck explains (Fisher's z, 1% one-sided)."""
    return correlation is not None and correlation < math.tanh(-2.33 / math.sqrt(students - 3))


def doubt_about_key(right: int, wrong: Sequence[str]) -> str:
    """Why the key of a part looks wrong, from the strongest students' answers, or "".

    `wrong` names each wrong answer, so that equal names mean the same option, value or mistake.
    """
    answered = right + len(wrong)
    if answered < FEWEST_STRONG or not wrong:
        return ""
    agreeing = max(Counter(wrong).values())
    if agreeing > answered / 2 and agreeing >= 2 * right:
        return f"{agreeing} of {answered} of the strongest students gave the same wrong answer."
    if right <= HARDLY_ANY * answered:
        return f"{len(wrong)} of {answered} of the strongest students were marked wrong."
    return ""
