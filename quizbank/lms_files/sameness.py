"""Telling whether two variants ask the same thing."""

from quizbank.engine import Variant


def substance(variant: Variant) -> str:
    """Equal for variants that differ at most in the order of their options."""
    options = [sorted(option.index for option in part.options) for part in variant.parts]
    return repr((variant.template.id, variant.only, variant.samples, options))
