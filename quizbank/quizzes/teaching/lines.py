"""A quiz's items as the builder shows them, with what can fill each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizbank.bank.models import Topic
from quizbank.bank.versions import published
from quizbank.quizzes.course_bank import retitle_withdrawn
from quizbank.quizzes.models import Item, Quiz
from quizbank.quizzes.papers import Plan, Slot, gate_parts, plan_of

DIFFICULTIES = {1: "easy", 2: "medium", 3: "hard"}


@dataclass(frozen=True, slots=True)
class Line:
    item: Item
    first: int  # the number of its first question, before any shuffling
    versions: list[int]  # of the templates that can fill it
    parts: list[str]  # of a named template: those that can be set alone
    is_withdrawn: bool  # of a named template: the course may have no version of it

    @property
    def matches(self) -> int:
        return len(self.versions)

    @property
    def last(self) -> int:
        return self.first + self.item.count - 1

    @property
    def name(self) -> str:
        item = self.item
        if item.template:
            return item.template.title
        return f"{item.count} from {pool_name(item.topic, item.difficulty, item.tag)}"

    @property
    def fault(self) -> str:
        if self.matches:
            return ""
        if self.item.template is None:
            return "No template that this quiz can serve matches this pool."
        if self.is_withdrawn:
            return "Its author no longer shares this template with the course."
        if self.item.part:
            return f"The part “{self.item.part}” cannot be set alone in this quiz."
        return "GATE mode needs a number or choice part that stands alone, and this has none."

    @property
    def caution(self) -> str:
        if self.item.template:
            return "This template has been retired." if self.item.template.retired else ""
        if 0 < self.matches < self.item.count:
            return "The pool is smaller than that, so a template will come again on new numbers."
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
    words = [topic.title if topic else "any topic", DIFFICULTIES.get(difficulty or 0)]
    return ", ".join(filter(None, [*words, tag and f"tagged {tag}"]))


def servable(quiz: Quiz, slot: Slot) -> Sequence[int]:
    """A whole question can always be served, so most pools are counted without compiling them."""
    if not quiz.gate_mode and not slot.part:
        return slot.versions
    return Plan((), quiz.gate_mode).can_fill(slot)


def lines_of(quiz: Quiz) -> list[Line]:
    items = list(quiz.items.select_related("template__topic", "topic"))
    retitle_withdrawn(quiz.course_id, (item.template for item in items if item.template))
    slots = {slot.item_id: slot for slot in plan_of(quiz).slots}
    lines, first = [], 1
    for item in items:
        if slot := slots.get(item.pk):  # unless a colleague has removed it this very moment
            versions, parts = list(servable(quiz, slot)), _lone_parts(quiz, item, slot)
            lines.append(Line(item, first, versions, parts, is_withdrawn=not slot.versions))
            first += item.count
    return lines


def _lone_parts(quiz: Quiz, item: Item, slot: Slot) -> list[str]:
    if item.template is None or not slot.versions or len(item.template.kinds) < 2:
        return []
    template = published(slot.versions[0]).template
    if quiz.gate_mode:
        return gate_parts(template)
    return [part.name for part in template.parts if part.stands_alone]
