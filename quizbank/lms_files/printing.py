"""Drawing a set of papers for print, and opening it again."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from django.db import transaction

from quizbank import engine
from quizbank.bank.versions import published
from quizbank.lms_files.models import PaperSet, PrintedVersion
from quizbank.lms_files.sameness import substance
from quizbank.quizzes.models import Quiz
from quizbank.quizzes.papers import plan_of
from quizbank.site.refusal import Refused

MOST_PAPERS = 100
MOST_QUESTIONS = 2000  # over all the papers of a set
_TRIES_TO_DIFFER = 5


@dataclass(frozen=True)
class PrintedPart:
    part: engine.Part
    label: str  # "(a)", or "" for a question's only part
    marks: Fraction
    keyed: engine.Part  # the same part, with the key to mark it by

    @property
    def is_rekeyed(self) -> bool:
        old, new = self.part, self.keyed
        return old is not new and (old.shown_key, old.accepted) != (new.shown_key, new.accepted)

    @property
    def options(self) -> list[tuple[engine.Option, engine.Option]]:
        """Each as printed, and as keyed."""
        return list(zip(self.part.options, self.keyed.options, strict=True))

    @property
    def sides(self) -> list[list[tuple[str, str]]]:
        """Its labelled lists, other than options to tick."""
        part = self.part
        lists = () if part.options else part.listed.values()
        return [[(label, part.values.inline(text)) for label, text in items] for items in lists]

    @property
    def instruction(self) -> str:
        return self.part.instruction.replace("Type ", "Write ")


@dataclass(frozen=True)
class PrintedQuestion:
    version_id: int
    variant: engine.Variant
    marks: Fraction

    # Set by `correcting`, where the template has changed since.
    corrected: engine.Variant | None = None
    awarded: frozenset[str] = frozenset()  # the parts whose marks were given to all
    is_reworded: bool = False
    obstacle: str = ""  # why it could not be corrected

    @property
    def keyed(self) -> engine.Variant:
        return self.corrected or self.variant

    @property
    def is_rekeyed(self) -> bool:
        return bool(self.awarded) or any(part.is_rekeyed for part in self.parts)

    @cached_property
    def parts(self) -> list[PrintedPart]:
        parts = self.variant.parts
        scale = self.marks / sum(part.marks for part in parts)
        keyed = {part.name: part for part in self.keyed.parts}
        return [
            PrintedPart(part, part_label(place, len(parts)), part.marks * scale, keyed[part.name])
            for place, part in enumerate(parts)
        ]


@dataclass(frozen=True)
class Paper:
    label: str  # the set's number and the paper's, as in "12-3"
    questions: tuple[PrintedQuestion, ...]

    @property
    def marks(self) -> Fraction:
        return sum((question.marks for question in self.questions), Fraction())


def part_label(place: int, count: int) -> str:
    return f"({chr(ord('a') + place)})" if count > 1 else ""


def draw_set(quiz: Quiz, count: int, rng: Random) -> PaperSet:
    plan = plan_of(quiz)
    if count * len(plan.slots) > MOST_QUESTIONS:
        raise Refused(
            f"A set can hold {MOST_QUESTIONS:,} questions in all. Ask for at most "
            f"{MOST_QUESTIONS // len(plan.slots)} papers, then draw another set."
        )
    papers: list[list[Any]] = []
    seen: set[frozenset[str]] = set()
    for _ in range(count):
        for _ in range(_TRIES_TO_DIFFER):
            paper = plan.draw(rng)
            asked = frozenset(substance(drawn.variant) for drawn in paper)
            if asked not in seen:
                break
        seen.add(asked)
        papers.append([[d.version.version_id, str(d.marks), d.variant.record()] for d in paper])
    paper_set = PaperSet(
        quiz=quiz,
        count=count,
        repeats=count - len(seen),
        title=quiz.title,
        instructions=quiz.instructions,
        minutes=quiz.minutes,
        scheme=quiz.marked_by,
        papers=papers,
    )
    used = {version for questions in papers for version, _, _ in questions}
    with transaction.atomic():
        paper_set.save()
        PrintedVersion.objects.bulk_create(
            PrintedVersion(paper_set=paper_set, version_id=version) for version in used
        )
    return paper_set


def open_papers(paper_set: PaperSet) -> list[Paper]:
    """The papers as they were drawn, from the versions that were current then."""
    return [
        Paper(
            f"{paper_set.pk}-{number}",
            tuple(
                PrintedQuestion(
                    version, engine.reopen(published(version).template, record), Fraction(marks)
                )
                for version, marks, record in questions
            ),
        )
        for number, questions in enumerate(paper_set.papers, start=1)
    ]
