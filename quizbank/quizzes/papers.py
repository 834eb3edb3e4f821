"""From a quiz's named templates and pools to one drawn paper. Nothing here is stored."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from random import Random

from django.db.models import QuerySet

from quizbank import engine
from quizbank.answers.serving import draw_variant
from quizbank.bank.models import Version
from quizbank.bank.versions import Published, published
from quizbank.quizzes.course_bank import corrected_by_copies, course_templates, latest_versions
from quizbank.quizzes.models import MOST_QUESTIONS, Item, Quiz
from quizbank.quizzes.stand_ins import StandIns
from quizbank.site.memo import fresh_for
from quizbank.site.refusal import Refused
from quizbank.site.sql.queries import by_ids

log = logging.getLogger(__name__)

# Template, version, topic, difficulty, tags, and the copy that corrected it or else itself.
PoolRow = tuple[int, int, int, int, list[str], int]


@dataclass(frozen=True, slots=True)
class Slot:
    """A place on the paper, and the versions that could fill it."""

    versions: tuple[int, ...]
    marks: Fraction | None = None  # None: the marks that the template gives its parts
    part: str = ""
    item_id: int | None = None
    exam_type: str = ""  # in GATE mode, "MCQ", "MSQ" or "NAT" to take no other
    reserve: tuple[int, ...] = ()  # for when none of the versions can be served
    course_id: int = 0  # whose reserve it is

    def reserve_as_it_is(self) -> list[int]:
        held = Version.objects.filter(pk__in=self.reserve).values_list("template", flat=True)
        return sorted(latest_versions(self.course_id, list(held)).values())


@dataclass(frozen=True, slots=True)
class Drawn:
    version: Published
    variant: engine.Variant
    marks: Fraction
    item_id: int | None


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
        for version in map(published, _candidates(slot, uses, rng)):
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
        raise Refused("One of this quiz's questions has no template that can be served.")

    def _servings(self, version: Published, slot: Slot) -> Sequence[str | None]:
        """The ways to serve it: each a part's name, or None for the whole question."""
        template = version.template
        if self.gate_mode:
            names = gate_parts(template, slot.exam_type)
            return [name for name in names if slot.part in ("", name)]
        if slot.part:
            return [p.name for p in template.parts if p.name == slot.part and p.stands_alone]
        return [None]


def _candidates(slot: Slot, uses: Counter[int], rng: Random) -> Iterator[int]:
    """A template of the reserve is served as it is now, or failing that as it was."""
    yield from _least_used_first(slot.versions, uses, rng)
    yield from _least_used_first(slot.reserve_as_it_is(), uses, rng)
    held = Version.objects.filter(pk__in=slot.reserve).order_by("pk")
    yield from _least_used_first(list(held.values_list("pk", flat=True)), uses, rng)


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


def _pool(course_id: int) -> list[PoolRow]:
    templates = course_templates(course_id).in_use().order_by("pk")
    rows = templates.values_list("pk", "current", "topic", "difficulty", "tags")
    corrected = corrected_by_copies(course_id)
    return [(*row, corrected.of(row[0])) for row in rows]


@fresh_for(seconds=10)
def recent_pool() -> Callable[[int], list[PoolRow]]:
    """So that a whole class starting at once reads the bank only now and then."""
    return cache(_pool)


@by_ids
def items_of(quiz_id: int) -> QuerySet[Item]:
    return Item.objects.filter(quiz=quiz_id).select_related("template")


def plan_of(quiz: Quiz, pool: Callable[[int], list[PoolRow]] = _pool) -> Plan:
    """Read the quiz once, then call `draw` for each paper."""
    items = items_of(quiz.pk)
    pooled = pool(quiz.course_id) if any(item.template is None for item in items) else []
    named = [item.template for item in items if item.template]
    private = [each.pk for each in named if each.is_private]
    latest = {each.pk: each.current_id for each in named if each.pk not in private}
    latest |= latest_versions(quiz.course_id, {*private, *quiz.replaced_templates.values()})
    slots = []
    for item in items:
        if item.template_id is None:
            versions = _pooled_versions(item, pooled, quiz.stand_ins, latest)
        else:
            versions = (version,) if (version := latest.get(item.template_id)) else ()
        slot = Slot(
            versions,
            Fraction(item.marks),
            item.part,
            item.pk,
            reserve=(*item.reserve,),
            course_id=quiz.course_id,
        )
        slots += [slot] * item.count
    return Plan(tuple(slots), quiz.gate_mode, quiz.shuffled)


def _pooled_versions(
    item: Item, pooled: Sequence[PoolRow], stand_ins: StandIns, latest: Mapping[int, int | None]
) -> tuple[int, ...]:
    """An original that was corrected elsewhere gives way to its copy, if both are in the pool."""
    matching = {
        template: (version, copy)
        for template, version, topic, difficulty, tags, copy in pooled
        if item.topic_id in (None, topic)
        and item.difficulty in (None, difficulty)
        and (not item.tag or item.tag in tags)
    }
    versions = []
    for template, (version, copy) in matching.items():
        if (stand_in := stand_ins.of(template)) != template:
            versions.append(latest.get(stand_in) or version)
        elif copy == template or copy not in matching:
            versions.append(version)
    return tuple(dict.fromkeys(versions))
