from datetime import timedelta

from django import template

from quizbank.quizzes.teaching.lines import DIFFICULTIES
from quizbank.quizzes.templatetags.quiz_pages import duration

register = template.Library()


@register.filter
def difficulty(level: int) -> str:
    return DIFFICULTIES[level]


@register.filter
def span(length: timedelta) -> str:
    """A length of time, whatever its sign."""
    length = abs(length)
    return f"{length.days} days" if length.days > 1 else duration(int(length.total_seconds()))
