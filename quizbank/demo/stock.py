"""A few real variants of each template, and what a simulated student might type for them."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from random import Random

from grading import Unreadable
from quizbank import engine
from quizbank.answers.serving import draw_variant
from quizbank.bank.versions import Published, published
from quizbank.engine.kinds.number import NumberPart

VARIANTS_A_TEMPLATE = 4

# Its key is wrong on purpose, so that the demo has one for the analysis to find.
MISKEYED = """\
id: recall-with-a-wrong-key
title: Recall of a screening test
topic: f1
difficulty: 1
variables:
  tp: integer(30, 90)
  fn: integer(21, 40)
  fp: integer(2, 12)
  truth: tp / (tp + fn)
question: >-
  A screening test gives {{ tp }} true positives, {{ fn }} false negatives and {{ fp }} false
  positives.
parts:
  - name: recall
    ask: What is its recall?
    answer: tp / (tp + fp)
    decimals: 2
solution: The recall is {{ recall:.2f }}.
"""


class Specimen:
    """One variant, shared by many simulated students, so that each answer is marked only once."""

    def __init__(self, version: Published, rng: Random) -> None:
        self.version = version
        self.variant = draw_variant(version, rng)
        self.record = self.variant.record()
        self._slips = {part.name: list(_slips(part)) for part in self.variant.parts}
        self._marks: dict[tuple[str, ...], tuple[engine.Mark, ...]] = {}

    def typed(self, part: engine.Part, knows: bool, rng: Random) -> str:
        if knows:
            truth = self.variant.values["truth"] if self.is_miskeyed else None
            return part.right_answer if truth is None else f"{truth:.2f}"
        slips = self._slips[part.name] or [part.right_answer]
        return rng.choices(slips, [1 / (place + 1) for place in range(len(slips))])[0]

    @property
    def is_miskeyed(self) -> bool:
        return MISKEYED.startswith(f"id: {self.variant.template.id}\n")

    def marks(self, typed: Mapping[str, str]) -> tuple[engine.Mark, ...]:
        key = tuple(typed.values())
        if key not in self._marks:
            self._marks[key] = engine.mark(self.variant, typed)
        return self._marks[key]


class Stock:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._specimens: dict[tuple[int, int], Specimen] = {}

    def draw(self, version_id: int) -> Specimen:
        key = version_id, self._rng.randrange(VARIANTS_A_TEMPLATE)
        if key not in self._specimens:
            self._specimens[key] = Specimen(published(version_id), self._rng)
        return self._specimens[key]


def _slips(part: engine.Part) -> Iterator[str]:
    """Wrong answers, the likeliest first."""
    right = part.right_answer
    if part.options:
        wrong = sorted((each for each in part.options if not each.correct), key=lambda o: o.index)
        guesses = [each.letter for each in wrong] + [right + each.letter for each in wrong]
    elif isinstance(part, NumberPart):
        values = [*(mistake.value for mistake in part.mistakes), 2 * part.key, part.key + 1]
        guesses = [part.template.precision.write(value) for value in values]
    else:
        guesses = [re.sub(r"\d", "7", right, count=1), f"{right} + 1"]
    for guess in guesses:
        with contextlib.suppress(Unreadable):
            if part.judge(guess).status == "incorrect":
                yield guess
