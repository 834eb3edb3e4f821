"""The marks that a student would get on a whole paper, with a range that holds them 4 times in 5.

The mean adds up the predictions. The spread has the luck of each question, and the doubt about the
student, their form and each topic, which moves many questions at once. No model knows all that
moves real students, so the range's reach is learnt from how far earlier outlooks missed
(conformally).
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from .beliefs import Shared
from .learner import Learner
from .prediction import FORM_KEPT, FORM_WEIGHT, Forecast, forecast

COVERAGE = 0.8
# The form on the day is unknown. It is a fading sum of errors, each with a variance of up to ¼.
FORM_VARIANCE = FORM_WEIGHT**2 / 4 / (1 - FORM_KEPT**2)
RUN = 20  # answers, on which an outlook is put to the test
EVIDENCE_NEEDED = 10  # answers, before an outlook is shown
ERRORS_KEPT = 1000
PRIOR_ERRORS = 20  # what the model's own spread counts for, against errors that were seen
_PRIOR = [NormalDist().inv_cdf(0.5 + (at + 0.5) / PRIOR_ERRORS / 2) for at in range(PRIOR_ERRORS)]


@dataclass(frozen=True, slots=True)
class Asked:
    """`count` questions of one sort. A topic's share of a paper need not be a whole number."""

    topic: str
    shared: Shared
    count: float = 1
    marks: float = 1  # for each
    guess_chance: float = 0


@dataclass(frozen=True, slots=True)
class Outlook:
    mean: float
    deviation: float
    out_of: float

    def error(self, marks: float) -> float:
        """How many deviations away the marks proved to be."""
        return abs(marks - self.mean) / self.deviation

    def likely(self, reach: float) -> tuple[int, int]:
        """The least and greatest whole marks that are within `reach` deviations."""
        middle, half = round(self.mean), reach * self.deviation
        low, high = math.ceil(self.mean - half), math.floor(self.mean + half)
        return max(min(low, middle), 0), min(max(high, middle), round(self.out_of))


def steady_forecast(learner: Learner, asked: Asked, at: float) -> Forecast:
    """Without the student's form, since the last few answers say little about a whole paper."""
    ability = learner.ability._replace(form=0)
    return forecast(ability, learner.record(asked.topic), asked.shared, at, asked.guess_chance)


def outlook(learner: Learner, paper: Iterable[Asked], at: float) -> Outlook:
    mean = variance = out_of = 0.0
    slopes: dict[str, float] = defaultdict(float)  # marks for a unit of log-odds, in each topic
    doubts: dict[str, float] = {}
    for asked in paper:
        chance, unaided, total = steady_forecast(learner, asked, at)
        slope = asked.marks * (1 - chance) * unaided / math.sqrt(1 + math.pi * total / 8)
        doubts[asked.topic] = learner.record(asked.topic).variance + asked.shared.topic.variance
        slopes[asked.topic] += asked.count * slope
        out_of += asked.count * asked.marks
        mean += asked.count * asked.marks * chance
        # A question's own variance already holds its part of the doubts that are added below.
        counted_below = slope**2 * (learner.ability.variance + doubts[asked.topic])
        variance += asked.count * (asked.marks**2 * chance * (1 - chance) - counted_below)
    variance += sum(slopes.values()) ** 2 * (learner.ability.variance + FORM_VARIANCE)
    variance += sum(slope**2 * doubts[topic] for topic, slope in slopes.items())
    return Outlook(mean, math.sqrt(variance), out_of)


def reach_of(errors: Sequence[float]) -> float:
    """The deviations that held four fifths of the latest errors, which are given oldest first."""
    known = sorted([*_PRIOR, *errors[-ERRORS_KEPT:]])
    return known[math.ceil(COVERAGE * (len(known) + 1)) - 1]


def has_evidence(learner: Learner) -> bool:
    return sum(learner.record(topic).answers for topic in learner.topic_rows) >= EVIDENCE_NEEDED
