"""From a quiz's named templates and pools to one drawn paper. Nothing here is stored."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from django.db.models import QuerySet

from quizbank import engine
from quizbank.answers.serving import draw_variant
from quizbank.bank.versions import Published, published
from quizbank.quizzes.models import MOST_QUESTIONS, Item, Quiz
from quizbank.quizzes.pins import versions_of
from quizbank.site.refusal import Refused
from quizbank.site.sql.queries import by_ids

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Slot:
    """A place on the paper, and the versions that could fill it."""

    versions: tuple[int, ...]
    marks: Fraction | None = None  # None: the marks that the template gives its parts
    part: str = ""
    item_id: int | None = None
    exam_type: str = ""  # in GATE mode, "MCQ", "MSQ" or "NAT" to take no other


@dataclass(frozen=True, slots=True)
class Drawn:
    version: Published
    variant: engine.Variant
    marks: Fraction
    item_id: int | None

    def to_store(self) -> "ToStore":
        parts = [part.name for part in self.variant.parts]
        record = self.variant.record()
        return ToStore(self.version.version_id, record, str(self.marks), self.item_id, parts)


class ToStore(NamedTuple):
    """All that a start needs of a drawn question, in a form that JSON can hold."""

    version_id: int
    record: Mapping[str, Any]
    marks: str
    item_id: int | None
    parts: list[str]


@dataclass(frozen=True, slots=True)
class Plan:
    slots: tuple[Slot, ...]
    gate_mode: bool = False
    shuffled: bool = False

    def draw(self, rng: Random) -> list[Drawn]:
        """One paper. A template comes twice, on new numbers, only when its pool has run out."""
        if not 0 < len(self.slots) <= MOST_QUESTIONS:
            raise Refused(f"A quiz needs between 1 and {MOST_QUESTIONS} questions.")
        uses: Counter[int] = Counter()
        narrowest_first = sorted(enumerate(self.slots), key=lambda pair: len(pair[1].versions))
        filled = {place: self._fill(slot, uses, rng) for place, slot in narrowest_first}
        paper = [filled[place] for place in sorted(filled)]
        if self.shuffled:
            rng.shuffle(paper)
        return paper

    def can_fill(self, slot: Slot) -> list[int]:
        """Those of the slot's versions that this quiz can serve."""
        return [each for each in slot.versions if self._servings(published(each), slot)]

    def _fill(self, slot: Slot, uses: Counter[int], rng: Random) -> Drawn:
        for version in map(published, _least_used_first(slot.versions, uses, rng)):
            if servings := self._servings(version, slot):
                only = rng.choice(servings)
                try:
                    variant = draw_variant(version, rng, only=only, plain=self.gate_mode)
                except engine.DrawError as error:
                    log.warning("%s was not fit to serve: %s", version.template.id, error)
                    continue
                uses[version.version_id] += 1
                marks = slot.marks or sum((part.marks for part in variant.parts), Fraction())
                return Drawn(version, variant, marks, slot.item_id)
        raise Refused("One of this quiz's questions cannot be served.")

    def _servings(self, version: Published, slot: Slot) -> Sequence[str | None]:
        """The ways to serve it: each a part's name, or None for the whole question."""
        template = version.template
        if self.gate_mode:
            names = gate_parts(template, slot.exam_type)
            return [name for name in names if slot.part in ("", name)]
        if slot.part:
            return [p.name for p in template.parts if p.name == slot.part and p.stands_alone]
        return [None]


def _least_used_first(versions: Sequence[int], uses: Counter[int], rng: Random) -> Iterator[int]:
    """Ties come in a random order, picked one by one since the first is nearly always taken."""
    for count in sorted({0, *uses.values()}):
        tied = [version for version in versions if uses.get(version, 0) == count]
        while tied:
            yield tied.pop(rng.randrange(len(tied)))


def gate_parts(template: engine.Template, exam_type: str = "") -> list[str]:
    """The parts that can be set alone as an MCQ, MSQ or NAT."""
    return [
        part.name
        for part in template.parts
        if part.exam_type and part.stands_alone and exam_type in ("", part.exam_type)
    ]


@by_ids
def items_of(quiz_id: int) -> QuerySet[Item]:
    return Item.objects.filter(quiz=quiz_id)


def plan_of(quiz: Quiz) -> Plan:
    """Read the quiz once, then call `draw` for each paper."""
    items = items_of(quiz.pk)
    versions, slots = versions_of(quiz, items), []
    for item in items:
        slot = Slot(tuple(versions[item.pk]), item.marks, item.part, item.pk)
        slots += [slot] * item.count
    return Plan(tuple(slots), quiz.gate_mode, quiz.shuffled)
