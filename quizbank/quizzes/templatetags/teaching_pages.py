from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from quizbank.courses.models import Course
from quizbank.quizzes.teaching.lines import DIFFICULTIES
from quizbank.quizzes.teaching.summaries import newest_first, summarise
from quizbank.quizzes.templatetags.quiz_pages import duration

register = template.Library()

RECENT_QUIZZES = 5


@register.inclusion_tag("quizzes/teaching/course_section.html")
def recent_quizzes(course: Course) -> dict[str, Any]:
    recent = newest_first(course)[:RECENT_QUIZZES]
    return {"course": course, "summaries": summarise(recent, timezone.now())}


@register.filter
def difficulty(level: int) -> str:
    return DIFFICULTIES[level]


@register.filter
def span(length: timedelta) -> str:
    """A length of time, whatever its sign."""
    length = abs(length)
    return f"{length.days} days" if length.days > 1 else duration(int(length.total_seconds()))
