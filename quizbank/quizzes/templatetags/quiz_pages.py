from typing import Any

from django import template
from django.utils import timezone

from quizbank.courses.models import Membership
from quizbank.quizzes.listing import quizzes_of, standings
from quizbank.quizzes.settling import settle_student
from quizbank.quizzes.views.choosing import MOST_LISTED

register = template.Library()


@register.inclusion_tag("quizzes/course_section.html")
def course_quizzes(place: Membership) -> dict[str, Any]:
    student, now = place.user, timezone.now()
    settle_student(student, now)
    quizzes = quizzes_of(student).filter(course=place.course_id)[:MOST_LISTED]
    return {"standings": standings(student, quizzes, now)}


@register.filter
def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
