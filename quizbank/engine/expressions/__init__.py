"""The expression language of templates: a small, metered part of Python."""

from .errors import ExpressionError, LimitError, did_you_mean
from .expression import Expression
from .formula import FormulaKey, formula_source
from .meter import Run, Sampler
from .recording import Drawing, Replaying

__all__ = [
    "Drawing",
    "Expression",
    "ExpressionError",
    "FormulaKey",
    "LimitError",
    "Replaying",
    "Run",
    "Sampler",
    "did_you_mean",
    "formula_source",
]
