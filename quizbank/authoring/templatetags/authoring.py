import re

from django import template

from quizbank.authoring.checking import Findings
from quizbank.authoring.drafting import title_in
from quizbank.authoring.form.naming import is_starter_id
from quizbank.authoring.form.page import opening_notes
from quizbank.authoring.form.placing import PlacedFault, placed
from quizbank.engine import Fault
from quizbank.engine.check.report import Bar
from quizbank.engine.kinds import KINDS

register = template.Library()
register.filter("draft_title", title_in)
register.filter(is_starter_id)
register.filter(opening_notes)


@register.filter
def placed_faults(findings: Findings) -> list[PlacedFault]:
    return placed(findings.source, findings.faults)


@register.filter
def placed_at(findings: Findings, line: int) -> list[PlacedFault]:
    """The form's field for this line of the source, if it has one."""
    return placed(findings.source, [Fault(line, "")])


@register.filter
def unwrapped(docstring: str) -> str:
    """Join the lines of each paragraph and of each list item."""
    return re.sub(r"(?<!\n)\n(?!\n|- ) *", " ", docstring)


@register.filter
def kind_names(kinds: list[str]) -> str:
    return ", ".join(KINDS[kind].label for kind in dict.fromkeys(kinds)).capitalize()


@register.filter
def tallest(bars: tuple[Bar, ...]) -> int:
    return max(bar.count for bar in bars)


@register.filter
def fine_percent(share: float) -> str:
    return f"{share:.1%}"


@register.filter
def as_title(slug: str) -> str:
    return slug.replace("-", " ").capitalize()
