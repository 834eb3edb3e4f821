"""One student's state, and the answers that change it.

The records are named tuples because a tuple is its own compact JSON row. Rows stay as they were
loaded until something asks for them, so a dashboard can load a whole class.
"""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

FORMAT = 1
DAY = 86_400.0
STORED_PLACES = 5  # state is rounded as it is made, so a dump is short and loses nothing
TEMPLATES_REMEMBERED = 32  # in each topic


@dataclass(frozen=True, slots=True)
class Observation:
    """One marked part. The parts of a question come together, with the same `at`."""

    topic: str
    template: str
    part: str
    correct: bool
    at: float  # when the answer took effect, in Unix seconds
    guess_chance: float = 0.0
    mistake: str = ""

    def __post_init__(self) -> None:
        if not 0 <= self.guess_chance <= 1:
            raise ValueError(f"guess_chance must be from 0 to 1, not {self.guess_chance}")
        if not math.isfinite(self.at):
            raise ValueError(f"at must be a time in seconds, not {self.at}")


class Ability(NamedTuple):
    """What the prediction knows of a student across all topics."""

    mean: float = 0.0
    variance: float = 1.3
    form: float = 0.0  # a fading sum of how far recent answers beat their predictions


class TopicRecord(NamedTuple):
    """A student's state in one topic."""

    # What is shown: `standing` reads these six straight from the row.
    score: float = 0.0
    answers: int = 0
    right: int = 0
    due_at: float | None = None  # set exactly while the topic is mastered
    variety: int = 0  # how many right answers differed from the one before, up to what is needed
    odds: float = 0  # against pure guessing, up to what is needed: see `luck`
    # What moves the score and the review date.
    varied_at: float = 0
    last_right: str = ""  # the tag of the template last answered rightly
    doubt: float = 0.0  # a fading share of wrong answers
    interval_days: float = 0
    wrong_at: float | None = None
    # The student-topic term of the prediction.
    mean: float = 0.0
    variance: float = 0.3
    # What was asked.
    last_at: float = 0
    seen: str = ""  # tags of the templates met, latest first, with spaces between

    def continues(self, observation: Observation) -> bool:
        """Whether this is a further part of the question last answered in the topic."""
        return observation.at == self.last_at and self.seen.startswith(tag(observation.template))

    def seen_after(self, template: str) -> str:
        latest = tag(template)
        earlier = [other for other in self.seen.split() if other != latest]
        return " ".join([latest, *earlier][:TEMPLATES_REMEMBERED])


class Miss(NamedTuple):
    """A part answered wrongly and not yet put right."""

    topic: str
    template: str
    part: str
    mistake: str
    question: int  # the student's count of questions at the time
    times: int


_UNTRIED = TopicRecord()


@lru_cache(maxsize=4096)
def tag(template: str) -> str:
    """A short stand-in for a template's id. It need only be distinct within a topic."""
    return f"{zlib.crc32(template.encode()) & 0xFFFFFF:06x}"


@dataclass(frozen=True, slots=True, eq=False)
class Learner:
    """One student's whole state. Its size depends on the topics tried, not on the answers given."""

    ability: Ability = field(default_factory=Ability)
    questions: int = 0
    topic_rows: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    miss_rows: Sequence[Sequence[Any]] = ()

    def record(self, topic: str) -> TopicRecord:
        row = self.topic_rows.get(topic)
        return _UNTRIED if row is None else TopicRecord._make(row)

    @property
    def misses(self) -> list[Miss]:
        """Oldest first."""
        return [Miss._make(row) for row in self.miss_rows]

    def dump(self) -> dict[str, Any]:
        """The state as plain JSON values."""
        return {
            "format": FORMAT,
            "ability": list(self.ability),
            "questions": self.questions,
            "topics": {topic: list(row) for topic, row in self.topic_rows.items()},
            "misses": [list(row) for row in self.miss_rows],
        }

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> "Learner":
        """The learner that `dump` described. It keeps `data`'s rows, and never changes them."""
        if data.get("format") != FORMAT:
            raise ValueError(
                f"stored mastery has format {data.get('format')!r}, not {FORMAT}: "
                "rebuild it from the answer log"
            )
        return cls(Ability(*data["ability"]), data["questions"], data["topics"], data["misses"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Learner) and self.dump() == other.dump()
