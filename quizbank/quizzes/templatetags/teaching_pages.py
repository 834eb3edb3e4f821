from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from quizbank.courses.models import Course
from quizbank.quizzes.teaching.lines import DIFFICULTIES
from quizbank.quizzes.teaching.summaries import newest_first, summarise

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
    """A length of time, whatever its sign, in units that suit it."""
    minutes, seconds = divmod(int(abs(length).total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 48:
        return f"{hours // 24} days"
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min" if minutes else f"{seconds} s"
