"""A quiz's items as the builder shows them, with what can fill each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from quizbank.bank.models import DIFFICULTIES, Topic, Version
from quizbank.bank.versions import published
from quizbank.quizzes.course_bank import versions_seen_by
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.papers import Plan, Slot, gate_parts
from quizbank.quizzes.pins import versions_of


@dataclass(frozen=True, slots=True)
class QuizLine:
    item: Item
    name: str
    first: int  # the number of its first question, before any shuffling
    versions: list[int]  # those that can fill it
    parts: list[str]  # of a named template: those that can be set alone
    is_withdrawn: bool  # of a named template: the course may have no version of it
    update: list[int]  # what an update from the bank would pin instead, if that differs

    @property
    def matches(self) -> int:
        return len(self.versions)

    @property
    def last(self) -> int:
        return self.first + self.item.count - 1

    @property
    def fault(self) -> str:
        if self.matches:
            return ""
        if self.item.template is None:
            return (
                "No question that this quiz can serve matches this pool. A pool leaves out "
                "built-in and shared questions whose key is the same in practice."
            )
        if self.is_withdrawn:
            return "Its author no longer shares this question with the course."
        if self.item.part:
            return f"The part “{self.item.part}” cannot be set alone in this quiz."
        return "GATE mode needs a number or choice part that stands alone, and this has none."

    @property
    def caution(self) -> str:
        if self.item.template:
            return "This question has been retired." if self.item.template.retired else ""
        if 0 < self.matches < self.item.count:
            return "The pool is smaller than that, so a question will come again on new numbers."
        return ""


@dataclass(frozen=True, slots=True)
class Totals:
    questions: int
    marks: Fraction

    @classmethod
    def of(cls, items: Sequence[Item]) -> "Totals":
        marks = sum((item.count * Fraction(item.marks) for item in items), Fraction())
        return cls(sum(item.count for item in items), marks)


def pool_name(topic: Topic | None, difficulty: int | None, tag: str) -> str:
    words = [topic.title if topic else "any topic", DIFFICULTIES.get(difficulty or 0, "").lower()]
    return ", ".join(filter(None, [*words, tag and f"tagged {tag}"]))


def servable(quiz: Quiz, versions: Sequence[int], part: str = "") -> list[int]:
    """Pools are counted without compiling them."""
    if part:
        return Plan((), quiz.gate_mode).can_fill(Slot(tuple(versions), part=part))
    unfit = Version.objects.filter(exam_types=[]).values_list("pk", flat=True)
    left_out = set(unfit) if quiz.gate_mode else set()
    return [version for version in versions if version not in left_out]


def lines_of(quiz: Quiz) -> list[QuizLine]:
    items = list(quiz.items.select_related("template__topic", "topic"))
    serving = versions_of(quiz, items)
    fresh = versions_of(quiz, items, afresh=True) if any(item.pins for item in items) else serving
    lines, first = [], 1
    for item in items:
        held = serving[item.pk]
        versions = servable(quiz, held, item.part)
        update = fresh[item.pk]
        if update == held or set(servable(quiz, update, item.part)) in (set(), set(versions)):
            update = []
        name, parts = _name(quiz, item, held), _lone_parts(quiz, item, held)
        lines.append(QuizLine(item, name, first, versions, parts, not held, update))
        first += item.count
    return lines


def outline(quiz: Quiz) -> dict[str, Any]:
    """For a page: the lines, their totals, and those that are `behind` the bank."""
    lines = lines_of(quiz)
    totals = Totals.of([line.item for line in lines])
    behind = [line for line in lines if line.update]
    return {"quiz": quiz, "lines": lines, "totals": totals, "behind": behind}


def _name(quiz: Quiz, item: Item, held: Sequence[int]) -> str:
    """By a version that the course has: what an author has called it since may be private."""
    if item.template is None:
        return f"{item.count} from {pool_name(item.topic, item.difficulty, item.tag)}"
    if held:
        return published(held[0]).template.title
    seen = versions_seen_by(quiz.course_id).filter(template=item.template).first()
    return seen.title if seen else item.template.slug


def _lone_parts(quiz: Quiz, item: Item, held: Sequence[int]) -> list[str]:
    template = published(held[0]).template if item.template and held else None
    if template is None or len(template.parts) < 2:
        return []
    if quiz.gate_mode:
        return gate_parts(template)
    return [part.name for part in template.parts if part.stands_alone]
