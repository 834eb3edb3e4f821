"""What a question's verdicts earn, in exact fractions."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from django.db import models

from grading.choices import gate_penalty
from quizbank import engine


class Status(models.TextChoices):
    CORRECT = "correct", "Correct"
    FOLLOW_THROUGH = "follow_through", "Right from your earlier answer"
    INCORRECT = "incorrect", "Incorrect"
    INVALID = "invalid", "Could not be read"
    BLANK = "blank", "Not answered"
    AWARDED = "awarded", "Marks given to all"  # it says nothing of what the student knows


RIGHT = (Status.CORRECT, Status.FOLLOW_THROUGH, Status.AWARDED)


class Scheme(models.TextChoices):
    PARTS = "parts", "Each right part earns its share of the marks"
    WHOLE = "whole", "A question earns its marks only if every part is right"
    NEGATIVE = "negative", "A wrong single choice costs a third of its marks"


@dataclass(frozen=True, slots=True)
class Worth:
    """The marks on offer for one question, and how they are earned."""

    marks: Fraction
    scheme: str = Scheme.PARTS

    def shares(self, variant: engine.Variant) -> dict[str, Fraction]:
        """The marks, shared among the parts as the template weighs them."""
        scale = self.marks / sum(part.marks for part in variant.parts)
        return {part.name: part.marks * scale for part in variant.parts}

    def by_part(self, variant: engine.Variant, statuses: Mapping[str, str]) -> dict[str, Fraction]:
        scores = self.shares(variant)
        spoilt = self.scheme == Scheme.WHOLE and any(statuses[name] not in RIGHT for name in scores)
        for part in variant.parts:
            status, costs = statuses[part.name], self.scheme == Scheme.NEGATIVE
            if costs and status == Status.INCORRECT and part.exam_type == "MCQ":
                scores[part.name] = -gate_penalty(scores[part.name])
            elif spoilt or status not in RIGHT:
                scores[part.name] = Fraction(0)
        return scores

    def earned(self, variant: engine.Variant, statuses: Mapping[str, str]) -> Fraction:
        if all(statuses[part.name] in RIGHT for part in variant.parts):
            return Fraction(self.marks)
        return sum(self.by_part(variant, statuses).values(), Fraction())
