"""Telling whether a corrected version still reads as the one that a student saw."""

from quizbank.engine import Variant


def worded_differently(before: Variant, after: Variant) -> bool:
    """In the question, in what a part asks, or in an option. It may raise `DrawError`."""
    return _wording(before) != _wording(after)


def _wording(variant: Variant) -> object:
    parts = {part.name: (part.shown_texts, part.instruction, part.unit) for part in variant.parts}
    return variant.question(), parts
