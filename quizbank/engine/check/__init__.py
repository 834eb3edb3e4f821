"""The publish check: many draws of a template, refused on any fault."""

from quizbank.engine.check.report import Report
from quizbank.engine.check.survey import DEFAULT_DRAWS, check_template

__all__ = ["DEFAULT_DRAWS", "Report", "check_template"]
