"""What the publish check found."""

from collections import Counter
from dataclasses import dataclass

from quizbank.engine.check.guessing import Guess
from quizbank.engine.faults import Fault
from quizbank.engine.template import Template

MAX_BARS = 20


@dataclass(frozen=True)
class Bar:
    label: str
    count: int


@dataclass(frozen=True)
class KeySpread:
    """How one part's keys fall over the draws."""

    part: str
    distinct: int
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class Redraws:
    """How often one condition, mistake or option put a try aside."""

    line: int
    reason: str
    count: int
    share: float  # of all tries


@dataclass(frozen=True)
class Echo:
    """A number in the question that is often marked right as it stands."""

    part: str
    variable: str
    share: float

    def __str__(self) -> str:
        return (
            f"Copying `{self.variable}` from the question is right for `{self.part}` on "
            f"{self.share:.0%} of draws. A mistake with that value would rule those draws out."
        )


@dataclass(frozen=True)
class Report:
    faults: tuple[Fault, ...]
    template: Template | None = None  # None when the source did not load
    draws: int = 0
    tries: int = 0
    distinct_variants: int = 0
    keys: tuple[KeySpread, ...] = ()
    redraws: tuple[Redraws, ...] = ()
    guess: Guess | None = None
    echoes: tuple[Echo, ...] = ()  # advice only: the answer may be meant to be a given number
    failing_seeds: tuple[int, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.faults


def key_spread(part: str, keys: list[object]) -> KeySpread:
    """A histogram of numeric keys; of any others, the commonest."""
    numbers = [key for key in keys if isinstance(key, int | float)]
    if not numbers:
        written = Counter(map(str, keys))
        return KeySpread(
            part, len(written), tuple(Bar(*bar) for bar in written.most_common(MAX_BARS))
        )
    counts = Counter(numbers)
    low, high = min(counts), max(counts)
    width = (high - low) / MAX_BARS
    if len(counts) <= MAX_BARS or not width:
        bars = [Bar(f"{key:.6g}", count) for key, count in sorted(counts.items())]
    else:
        bins = Counter(min(int((key - low) / width), MAX_BARS - 1) for key in numbers)
        bars = [
            Bar(f"{low + at * width:.4g} to {low + (at + 1) * width:.4g}", bins[at])
            for at in range(MAX_BARS)
        ]
    return KeySpread(part, len(counts), tuple(bars))
