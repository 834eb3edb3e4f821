"""What a student is shown for a topic: a level, a score and the evidence."""

import math
from enum import StrEnum
from typing import NamedTuple

from .learner import DAY, Learner
from .luck import ODDS_NEEDED
from .scoring import GAIN, MASTERED_SCORE, SOLID_SCORE, VARIETY_NEEDED


class Level(StrEnum):
    NOT_STARTED = "not-started"
    LEARNING = "learning"
    SOLID = "solid"
    MASTERED = "mastered"
    DUE = "due"

    @property
    def label(self) -> str:
        return _WORDING[self][0]

    @property
    def meaning(self) -> str:
        return _WORDING[self][1]


_WORDING = {
    Level.NOT_STARTED: ("Not started", "No answer in this topic has counted yet."),
    Level.LEARNING: ("Learning", "There are too few recent right answers to rely on yet."),
    Level.SOLID: ("Solid", "Most recent answers are right, but not yet enough to master it."),
    Level.MASTERED: ("Mastered", "Recent answers are reliably right, beyond luck or repetition."),
    Level.DUE: ("Due for review", "It was mastered a while ago, and a right answer renews it."),
}


class Standing(NamedTuple):
    """A named tuple with its sentence made on demand: a heat map asks for tens of thousands."""

    level: Level
    score: float
    answers: int
    right: int
    due_at: float | None
    variety: int
    odds: float
    now: float

    @property
    def points(self) -> int:
        """The score out of 100, rounded down so that it never shows a level's mark too soon."""
        return math.floor(round(100 * self.score, 6))

    @property
    def way(self) -> float:
        """The share of the way to mastery, for a bar that is full once the topic is mastered."""
        return min(self.score / MASTERED_SCORE, 1)

    @property
    def to_go(self) -> int:
        """About how many right answers to varied questions would master the topic."""
        if self.due_at is not None:
            return 0
        gap = min((1 - MASTERED_SCORE) / (1 - self.score), 1)
        return max(math.ceil(math.log(gap, 1 - GAIN)), VARIETY_NEEDED - self.variety, 1)

    @property
    def summary(self) -> str:
        """The level as progress: an early score would read like a failing mark."""
        if self.level in (Level.LEARNING, Level.SOLID):
            return f"{self.level.label}, about {self.to_go} to go"
        return self.level.label

    @property
    def evidence(self) -> str:
        """One plain sentence, which reads the same to the student and to their instructor."""
        if not self.answers:
            return "No answer has counted yet."
        tally = f"{self.right} of {_count(self.answers, 'answer')} right"
        if self.due_at is not None:
            days = round(abs(self.due_at - self.now) / DAY)
            span = _count(days, "day") if days else "less than a day"
            if self.level is Level.DUE:
                return f"{tally}; a review fell due {span} ago."
            return f"{tally}; the next review is in {span}."
        if self.level is Level.SOLID and self.variety < VARIETY_NEEDED:
            return f"{tally}, but mastery needs right answers to more varied questions."
        if self.level is Level.SOLID and self.odds < ODDS_NEEDED:
            return f"{tally}, but mastery needs a longer run, to rule out lucky guesses."
        if 0 < self.right < self.answers:
            return f"{tally}; recent answers matter most."
        return f"{tally} so far."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def standing(learner: Learner, topic: str, now: float) -> Standing:
    """Only the student's own answers in the topic move the score; time moves only the level."""
    row = learner.topic_rows.get(topic)
    if row is None or not row[1]:
        return Standing(Level.NOT_STARTED, 0.0, 0, 0, None, 0, 0, now)
    score, answers, right, due_at, variety, odds = row[:6]
    level = _level_of(score, due_at, now)
    return Standing(level, score, answers, right, due_at, variety, odds, now)


def _level_of(score: float, due_at: float | None, now: float) -> Level:
    """The level of a topic that has been started."""
    if due_at is not None:
        return Level.DUE if now >= due_at else Level.MASTERED
    return Level.SOLID if score >= SOLID_SCORE else Level.LEARNING
