"""The chance of a right answer: a Gaussian filter over four terms of the log-odds.

z = BASE + student + student-topic + item + topic + practice + form
p = guess + (1 − guess) · sigmoid(z / √(1 + πV/8)), where V is the four variances summed
"""

import math
from typing import NamedTuple

from .beliefs import Belief, Pull, Shared
from .learner import DAY, STORED_PLACES, Ability, Learner, TopicRecord

BASE = 0.1
PRACTICE_GAIN = 1.25
PRACTICE_HALFWAY = 2  # answers in a topic that bring half of the gain
FORM_WEIGHT = 0.37
FORM_KEPT = 0.83
ABILITY_DRIFT = 0.0005  # variance added by each answer, since students change
SKILL_DRIFT = 0.003
FORGETTABLE = 0.2  # the share of the practice gain that a long absence takes away
FORGETTING_HALFWAY = 30 * DAY
FURTHEST_PULL = 3.0  # in log-odds


class Forecast(NamedTuple):
    chance: float
    unaided: float  # the chance without a lucky guess
    variance: float


class Update(NamedTuple):
    ability: Ability
    skill: Belief  # the student-topic term
    item: Pull
    topic: Pull


def predict(
    learner: Learner, shared: Shared, topic: str, *, at: float, guess_chance: float = 0.0
) -> float:
    """The probability that the student answers this item rightly."""
    return forecast(learner.ability, learner.record(topic), shared, at, guess_chance).chance


def forecast(
    ability: Ability, record: TopicRecord, shared: Shared, at: float, guess_chance: float
) -> Forecast:
    log_odds = own_log_odds(ability, record, at) + shared.item.mean + shared.topic.mean
    variance = ability.variance + record.variance + shared.item.variance + shared.topic.variance
    unaided = sigmoid(log_odds / math.sqrt(1 + math.pi * variance / 8))
    return Forecast(guess_chance + (1 - guess_chance) * unaided, unaided, variance)


def own_log_odds(ability: Ability, record: TopicRecord, at: float) -> float:
    """The student's side of the log-odds: all of it, for an average item of an average topic."""
    absence = max(at - record.last_at, 0)
    kept = 1 - FORGETTABLE * absence / (absence + FORGETTING_HALFWAY)
    practice = PRACTICE_GAIN * record.answers / (record.answers + PRACTICE_HALFWAY)
    return BASE + ability.mean + record.mean + kept * practice + FORM_WEIGHT * ability.form


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(-max(log_odds, -30.0)))


def update(
    ability: Ability, record: TopicRecord, shared: Shared, expected: Forecast, correct: bool
) -> Update:
    """Share the surprise of one outcome among the terms, each by how unsure it is."""
    error = correct - expected.chance
    not_luck = expected.unaided / expected.chance
    slope = error * not_luck  # of the log-likelihood
    curvature = expected.unaided * (1 - expected.chance) * not_luck
    damping = 1 + curvature * expected.variance

    def moved(mean: float, variance: float, drift: float) -> tuple[float, float]:
        return (
            round(mean + variance * slope / damping, STORED_PLACES),
            round(variance - variance**2 * curvature / damping + drift, STORED_PLACES),
        )

    def pull(term: Belief) -> Pull:
        others = damping - curvature * term.variance
        # A surprise has a steep slope and little curvature, so it points far away, and a sum of
        # many against one stale belief would overshoot. Extra precision holds it near.
        precision = max(curvature, abs(slope) / FURTHEST_PULL) / others
        return Pull(precision, precision * term.mean + slope / others)

    form = round(FORM_KEPT * ability.form + error, STORED_PLACES)
    return Update(
        Ability(*moved(ability.mean, ability.variance, ABILITY_DRIFT), form),
        Belief(*moved(record.mean, record.variance, SKILL_DRIFT)),
        pull(shared.item),
        pull(shared.topic),
    )
