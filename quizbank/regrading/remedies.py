"""The ways to repair a question, and to take a repair back."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import ClassVar

from grading import write_decimal
from quizbank import engine
from quizbank.answers.models import ServedVariant
from quizbank.answers.serving import showable
from quizbank.bank.models import Version
from quizbank.bank.versions import published
from quizbank.quizzes.models import Question
from quizbank.quizzes.scoring import weights_of
from quizbank.regrading.models import Repair
from quizbank.site.templatetags.page import marks


@dataclass(frozen=True)
class Remedy(ABC):
    """A `Repair` stores each field of its remedy under the same name."""

    kind: ClassVar[str]

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        """Change these two, unsaved, and give the variant by which to mark the answers.

        None means that there is nothing to change here, and `DrawError` that it cannot be done.
        """


@dataclass(frozen=True)
class Correction(Remedy):
    """The stored samples under a corrected version, which may be that of a copy."""

    kind = "version"
    version: Version

    @property
    def description(self) -> str:
        # The id, since a copy often keeps its original's title.
        return f"Regrade with version {self.version.number} of {self.version.template.slug}"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        is_current = served.version_id == self.version.pk
        if is_current and not served.original:  # or else its range may have been widened
            return None
        variant = engine.rederive(published(self.version.pk).template, served.record)
        if is_current and variant.record() == served.record:
            return None
        showable(variant)  # the publish check may never have met these numbers
        served.version_id, served.record = self.version.pk, variant.record()
        if question:
            question.parts = weights_of(variant)
        return variant


@dataclass(frozen=True)
class Widening(Remedy):
    kind = "widen"
    part: str
    tolerance: Fraction

    @property
    def description(self) -> str:
        return f"Widen the range of “{self.part}” to ± {write_decimal(self.tolerance)}"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        variant = served.reopen()
        if not any(part.name == self.part and part.key_ranges for part in variant.parts):
            return None
        wider = variant.widened(self.part, self.tolerance)
        if (record := wider.record()) == served.record:
            return None
        served.record = record
        return wider


@dataclass(frozen=True)
class Award(Remedy):
    kind = "award"
    part: str = ""  # or else the whole question

    @property
    def description(self) -> str:
        return f"Give the marks for “{self.part}” to all" if self.part else "Give marks to all"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        variant, already = served.reopen(), set(served.awarded or ())
        parts = {part.name for part in variant.parts if self.part in ("", part.name)}
        if parts <= already:
            return None
        served.awarded = sorted(parts | already)
        return variant


@dataclass(frozen=True)
class Unawarding(Remedy):
    kind = "unaward"
    description = "Take back the marks given to all"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        if not served.awarded:
            return None
        served.awarded = None
        if question:
            question.floor = question.unawarded_floor
        return served.reopen()


@dataclass(frozen=True)
class Unkeeping(Remedy):
    kind = "unkeep"
    description = "Take back the marks kept by “never lower a score”"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        if question is None or not served.original:
            return None
        has_floor = (question.floor, question.unawarded_floor) != (None, None)
        if not has_floor and question.score is not None:  # ungraded, it may yet get one
            return None
        question.floor = question.unawarded_floor = None
        return served.reopen()


@dataclass(frozen=True)
class Override(Remedy):
    kind = "override"
    marks: Fraction | None  # None takes an earlier override back

    @property
    def description(self) -> str:
        if self.marks is None:
            return "Set the mark back to what the answers earn"
        return f"Set the mark to {marks(self.marks)}"

    def mend(self, served: ServedVariant, question: Question | None) -> engine.Variant | None:
        if question is None or question.override == self.marks:
            return None
        question.override = self.marks
        return served.reopen()


def remedy_of(repair: Repair) -> Remedy:
    remedy = next(each for each in Remedy.__subclasses__() if each.kind == repair.kind)
    return remedy(**{field.name: getattr(repair, field.name) for field in fields(remedy)})
