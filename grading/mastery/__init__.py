"""Mastery: predicts answers, scores each topic and chooses what to practise.

Everything here is pure. The clock and the random generator are arguments. See
docs/mastery-model.md.
"""

from .beliefs import TOPIC_PRIOR, Belief, Pull, Shared, item_prior
from .choosing import Candidate, Pick, Reason, choose
from .learner import Learner, Observation
from .levels import Level, Standing, standing
from .needs import Need, need_of, weakest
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
    "Need",
    "Observation",
    "Pick",
    "Pull",
    "Reason",
    "Shared",
    "Standing",
    "Step",
    "choose",
    "item_prior",
    "need_of",
    "observe",
    "predict",
    "standing",
    "weakest",
]
