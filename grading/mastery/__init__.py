"""Mastery: predicts answers, scores each topic and chooses what to practise. See docs/mastery.md.

Everything here is pure. The clock and the random generator are arguments.
"""

from .beliefs import TOPIC_PRIOR, Belief, Pull, Shared, item_prior
from .choosing import Candidate, Pick, Reason, choose
from .learner import Learner, Observation
from .levels import Level, Standing, standing, weakest
from .observing import Step, observe
from .prediction import predict
from .scoring import MASTERED_SCORE, SOLID_SCORE

__all__ = [
    "MASTERED_SCORE",
    "SOLID_SCORE",
    "TOPIC_PRIOR",
    "Belief",
    "Candidate",
    "Learner",
    "Level",
    "Observation",
    "Pick",
    "Pull",
    "Reason",
    "Shared",
    "Standing",
    "Step",
    "choose",
    "item_prior",
    "observe",
    "predict",
    "standing",
    "weakest",
]
