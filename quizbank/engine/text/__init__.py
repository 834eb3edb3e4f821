"""Markdown with maths and placeholders, rendered to safe HTML."""

from .document import Text

__all__ = ["Text"]
