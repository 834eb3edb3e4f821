"""The question engine: from a template's YAML to drawn, rendered and marked variants."""

from quizbank.engine.check import Report, check_template
from quizbank.engine.document import decode
from quizbank.engine.drawing import draw
from quizbank.engine.faults import DrawError, Fault, TemplateError
from quizbank.engine.kinds.base import Mark, Part, PartTemplate
from quizbank.engine.kinds.options import Option
from quizbank.engine.marking import mark
from quizbank.engine.synopsis import Synopsis
from quizbank.engine.template import Template, find_topic, load_template
from quizbank.engine.variant import Steps, Variant, rederive, reopen

__all__ = [
    "DrawError",
    "Fault",
    "Mark",
    "Option",
    "Part",
    "PartTemplate",
    "Report",
    "Steps",
    "Synopsis",
    "Template",
    "TemplateError",
    "Variant",
    "check_template",
    "decode",
    "draw",
    "find_topic",
    "load_template",
    "mark",
    "rederive",
    "reopen",
]
