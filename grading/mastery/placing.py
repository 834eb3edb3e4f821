"""A placement test: a few short rounds, each chosen from the answers to those before.

There are fewer questions than topics, so an answer must speak for its neighbours. The belief is one
Gaussian over all topics' log-odds, in which topics share the student's ability and their section's.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist

import numpy as np

from .choosing import Candidate
from .prediction import BASE, sigmoid

ROUNDS = (4, 3, 3)  # questions
WEAKEST = 5
ABILITY_VARIANCE = 0.8
SECTION_VARIANCE = 0.4
TOPIC_VARIANCE = 0.6


def is_short(difficulty: int, *, is_choice: bool) -> bool:
    """Whether one part of a question so rated takes about a minute and a half."""
    return difficulty <= (2 if is_choice else 1)


class Placement:
    def __init__(self, sections: Mapping[str, str]) -> None:
        """`sections` has each topic's section."""
        self.topics = list(sections)
        of_topic = np.array(list(sections.values()))
        self._mean = np.full(len(sections), BASE)
        self._covariance = (
            ABILITY_VARIANCE
            + SECTION_VARIANCE * (of_topic[:, None] == of_topic)
            + TOPIC_VARIANCE * np.eye(len(sections))
        )
        self._asked: set[str] = set()

    def take(self, question: Candidate, correct: bool) -> None:
        """One step of the same filter as the prediction's."""
        at = self.topics.index(question.topic)
        column = self._covariance[at]
        chance, unaided, curvature = self._expect(question, column[at])
        damping = 1 + curvature * (column[at] + question.difficulty.variance)
        self._mean = self._mean + column * (correct - chance) * unaided / chance / damping
        self._covariance = self._covariance - np.outer(column, column) * curvature / damping
        self._asked.add(question.template)

    def weakest(self) -> list[str]:
        return [self.topics[at] for at in np.argsort(self._mean, kind="stable")[:WEAKEST]]

    def next_round(self, candidates: Sequence[Candidate], length: int) -> list[Candidate]:
        """Each question does most to settle the topics that may or may not be among the weakest."""
        covariance = self._covariance
        left = [each for each in candidates if each.template not in self._asked]
        places = {topic: at for at, topic in enumerate(self.topics)}
        chosen: list[Candidate] = []
        while left and len(chosen) < length:
            # Only differences between topics bear on which are weakest.
            apart = covariance - covariance.mean(axis=0)
            settled = self._in_doubt(apart) @ apart**2
            learnt = [self._learnt(each, covariance) for each in left]
            best = int(np.argmax(settled[[places[each.topic] for each in left]] * learnt))
            chosen.append(left[best])
            column = covariance[places[chosen[-1].topic]]
            covariance = covariance - np.outer(column, column) * learnt[best]
            left = [each for each in left if each.topic != chosen[-1].topic]
        return chosen

    def _in_doubt(self, apart: np.ndarray) -> np.ndarray:
        """Each topic's density at the line that is likely to cut the weakest off."""
        spread = np.sqrt(np.maximum(np.diag(apart) - apart.mean(axis=1), 1e-9))
        share = min(WEAKEST / len(self.topics), 0.5)
        width = math.sqrt(self._mean.var() + (spread**2).mean())
        line = self._mean.mean() + NormalDist().inv_cdf(share) * width
        return np.exp(-(((self._mean - line) / spread) ** 2) / 2) / spread

    def _learnt(self, question: Candidate, covariance: np.ndarray) -> float:
        variance = covariance[(at := self.topics.index(question.topic)), at]
        curvature = self._expect(question, variance)[2]
        return curvature / (1 + curvature * (variance + question.difficulty.variance))

    def _expect(self, question: Candidate, variance: float) -> tuple[float, float, float]:
        """The chance of a right answer, that without luck, and what the outcome would tell."""
        log_odds = self._mean[self.topics.index(question.topic)] + question.difficulty.mean
        doubt = variance + question.difficulty.variance
        unaided = sigmoid(log_odds / math.sqrt(1 + math.pi * doubt / 8))
        chance = question.guess_chance + (1 - question.guess_chance) * unaided
        return chance, unaided, unaided**2 * (1 - chance) / chance
