"""What is to be exported, and drawing its variants."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from quizbank import engine
from quizbank.answers.serving import draw_variant
from quizbank.bank.versions import Published, published
from quizbank.lms_files.sameness import substance
from quizbank.quizzes.models import Quiz, Scheme
from quizbank.quizzes.papers import Plan, plan_of
from quizbank.site.refusal import Refused

MOST_VARIANTS = 100  # of one question
MOST_IN_A_FILE = 1000
_TRIES_A_VARIANT = 3
_SPARE_PAPERS = 5  # to stand in for variants that come up twice


@dataclass(frozen=True)
class VariantGroup:
    """Variants of one question, of which the other system is to give each student one."""

    name: str
    variants: tuple[engine.Variant, ...]
    marks: Fraction | None = None  # None: the marks that the template gives its parts


@dataclass(frozen=True)
class Selection:
    """Some templates, each a question; or a quiz, whose `plan` chooses among them."""

    title: str
    versions: tuple[Published, ...]
    quiz: Quiz | None = None
    plan: Plan | None = None

    @classmethod
    def of_versions(cls, title: str, version_ids: Iterable[int]) -> "Selection":
        return cls(title, tuple(map(published, version_ids)))

    @classmethod
    def of_quiz(cls, quiz: Quiz) -> "Selection":
        plan = replace(plan_of(quiz), shuffled=False)
        version_ids: set[int] = set()
        for slot in {slot.item_id: slot for slot in plan.slots}.values():
            version_ids.update(plan.can_fill(slot))
        return cls(quiz.title, tuple(map(published, sorted(version_ids))), quiz, plan)

    @property
    def question_count(self) -> int:
        return len(self.plan.slots if self.plan else self.versions)

    @property
    def most_variants(self) -> int:
        return max(1, min(MOST_VARIANTS, MOST_IN_A_FILE // max(self.question_count, 1)))

    @property
    def scheme(self) -> Scheme:
        return self.quiz.marked_by if self.quiz else Scheme.PARTS

    @property
    def parts(self) -> list[tuple[engine.Template, engine.PartTemplate]]:
        """Every part that may be drawn. GATE mode serves only those that have an exam's type."""
        gate_mode = self.plan is not None and self.plan.gate_mode
        return [
            (version.template, part)
            for version in self.versions
            for part in version.template.parts
            if part.exam_type or not gate_mode
        ]

    def draw(self, count: int, rng: Random) -> list[VariantGroup]:
        """Up to `count` different variants of each question: fewer, if it has no more."""
        if count * self.question_count > MOST_IN_A_FILE:
            raise Refused(f"A file can hold {MOST_IN_A_FILE:,} draws in all. Ask for fewer.")
        if self.plan is None:
            return [_template_group(version, count, rng) for version in self.versions]
        papers = [self.plan.draw(rng) for _ in range(count + _SPARE_PAPERS)]
        groups = []
        for number, column in enumerate(zip(*papers, strict=True), start=1):
            variants = _different((drawn.variant for drawn in column), count)
            titles = {variant.template.title for variant in variants}
            name = f"Question {number}" + (f": {titles.pop()}" if len(titles) == 1 else "")
            groups.append(VariantGroup(name, variants, column[0].marks))
        return groups


def _template_group(version: Published, count: int, rng: Random) -> VariantGroup:
    title = version.template.title
    draws = (draw_variant(version, rng) for _ in range(count * _TRIES_A_VARIANT))
    try:
        return VariantGroup(title, _different(draws, count))
    except engine.DrawError:
        raise Refused(f"“{title}” cannot be drawn. Mend it, then export again.") from None


def _different(variants: Iterable[engine.Variant], count: int) -> tuple[engine.Variant, ...]:
    kept: dict[str, engine.Variant] = {}
    for variant in variants:
        kept.setdefault(substance(variant), variant)
        if len(kept) == count:
            break
    return tuple(kept.values())
