"""Gaussian beliefs on the log-odds scale, and the evidence that moves the shared ones."""

import math
from dataclasses import dataclass

# A shared term never sets hard, so it follows a new cohort and recovers from a stale batch.
LEAST_SHARED_VARIANCE = 0.01
FURTHEST_STEP = 2  # standard deviations; a single answer never comes near it


@dataclass(frozen=True, slots=True)
class Pull:
    """Evidence on a shared term. Pulls add, in any order, so they can be folded in batches."""

    precision: float = 0.0
    shift: float = 0.0  # precision times the value that the evidence points to

    def __add__(self, other: "Pull") -> "Pull":
        return Pull(self.precision + other.precision, self.shift + other.shift)


@dataclass(frozen=True, slots=True)
class Belief:
    """One term of the log-odds of a right answer: a higher mean is easier, or abler."""

    mean: float
    variance: float

    def absorb(self, pull: Pull) -> "Belief":
        """The belief after one pull, or after the sum of many.

        Every pull in a batch blames the same stale error on both its item and its topic. So a
        batch counts for no more than all that came before it, which takes each term at most half
        way, and it cannot drag a well-known topic far after one odd item.
        """
        known = 1 / self.variance
        step = (pull.shift - pull.precision * self.mean) / (
            pull.precision + max(known, pull.precision)
        )
        reach = FURTHEST_STEP * math.sqrt(self.variance)
        variance = 1 / (known + min(known, pull.precision))
        return Belief(
            self.mean + max(-reach, min(step, reach)), max(variance, LEAST_SHARED_VARIANCE)
        )


@dataclass(frozen=True, slots=True)
class Shared:
    """The terms that all students share. An item is one part of one template."""

    item: Belief
    topic: Belief


TOPIC_PRIOR = Belief(0.0, 0.8)

_ITEM_PRIORS = {
    None: Belief(0.0, 1.1),
    1: Belief(0.8, 0.8),
    2: Belief(0.0, 0.8),
    3: Belief(-0.8, 0.8),
}


def item_prior(difficulty: int | None = None) -> Belief:
    """The belief about an unanswered item, given its author's rating: 1 is easy, 3 is hard."""
    if difficulty not in _ITEM_PRIORS:
        raise ValueError(f"difficulty must be 1, 2 or 3, not {difficulty!r}")
    return _ITEM_PRIORS[difficulty]
