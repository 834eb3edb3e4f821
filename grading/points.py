"""Where two formulas are compared."""

import math
import random
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction

from grading.reader.counting import COUNTS
from grading.reader.tree import Node, walk

Point = Mapping[str, Decimal]
Range = tuple[float | Fraction, float | Fraction]

_CANDIDATES = 270
_NEIGHBOURS = 100
_SOME_WHOLE = 16  # how many values a symbol takes where it counts things


def scattered(nodes: list[Node], ranges: Mapping[str, Range]) -> Iterator[Point]:
    """Candidates for formulas made of these nodes. The same formulas always get the same ones."""
    symbols = sorted({node.text for node in nodes if node.kind == "symbol"})
    landmarks = sorted({abs(float(node.value)) for node in nodes if node.kind == "number"} | {1.0})
    counts = [node for node in nodes if node.kind in COUNTS]
    counted = {node.text for count in counts for node in walk(count) if node.kind == "symbol"}
    rng = random.Random(0)
    for turn in range(_CANDIDATES):
        yield {
            symbol: _short(
                _whole(rng, *ranges.get(symbol, (0, 1.5 * min(landmarks[-1], 100) + _SOME_WHOLE)))
                if symbol in counted
                else _within(rng, turn, *map(float, ranges[symbol]))
                if symbol in ranges
                else _anywhere(rng, turn, _sign(place, turn), landmarks, len(symbols))
            )
            for place, symbol in enumerate(symbols)
        }


def neighbours(found: list[Point], ranges: Mapping[str, Range]) -> Iterator[Point]:
    """Points close to those found so far, for a domain so narrow that few have hit it."""
    rng = random.Random(1)
    for turn in range(_NEIGHBOURS if found else 0):
        point = {}
        for symbol, value in rng.choice(found).items():
            low, high = ranges.get(symbol, (-math.inf, math.inf))
            moved = float(value) * (1 + rng.uniform(-1, 1) / 10 ** (1 + turn % 4))
            point[symbol] = _short(moved) if low < moved < high else value
        yield point


def _short(value: float) -> Decimal:
    return Decimal(f"{value:.9g}")


def _whole(rng: random.Random, low: float | Fraction, high: float | Fraction) -> int:
    """A symbol under a factorial has only whole values, and large ones would be out of range."""
    first = max(math.ceil(low), 0)
    return rng.randint(first, max(first, min(math.floor(high), first + 4 * _SOME_WHOLE)))


def _within(rng: random.Random, turn: int, low: float, high: float) -> float:
    """Anywhere in the range, at a whole number, and close to each end, by turns."""
    share = rng.random()
    value = low + (high - low) * [share, share, share**4, share, 1 - share**4, share][turn % 6]
    return round(value) if turn % 2 and high - low > 3 and low < round(value) < high else value


def _sign(place: int, turn: int) -> int:
    """A Walsh pattern: each pair of symbols soon has opposite signs, which chance can miss."""
    pattern = turn // 9 * 3 + {3: 1, 5: 2, 6: 3}.get(turn % 9, 0)
    return (-1) ** ((place + 1) & pattern).bit_count()


def _anywhere(
    rng: random.Random, turn: int, sign: int, landmarks: list[float], symbols: int
) -> float:
    """Each turn tries another kind of place, since a formula may be defined in only one."""
    share = rng.random()
    match turn % 9:
        case 0:  # probabilities that leave something over
            return (0.02 + 0.96 * share) / symbols
        case 1:
            return -3 * share
        case 2:
            return 1 + 9 * share
        case 3:
            return sign * 4 * share
        case 4:  # where (-1)^n is defined
            return rng.randint(2, 12)
        case 5:
            return sign * share
        case 6:
            return sign * (4 + 20 * share)
        case 7:  # beyond the formula's own numbers, past any kink
            return (-1) ** (turn // 9) * landmarks[-1] * (1 + share)
        case _:  # just beside them, where a narrow domain has its edges
            offset = (2 * share - 1) * 10 ** -rng.randint(0, 3)
            return rng.choice((1, 1, -1)) * (rng.choice([0, *landmarks]) + offset)
