"""What other apps' pages show of reports and repairs. Each tag costs at most two queries."""

from collections import defaultdict
from typing import Any

from django import template

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Course
from quizbank.quizzes.review import Reviewed
from quizbank.regrading.models import Repaired, Report
from quizbank.regrading.notes import all_notes

register = template.Library()


@register.inclusion_tag("regrading/news.html")
def report_news(user: User, course: Course | None = None) -> dict[str, Any]:
    """Reports that wait for this person, and replies that they have not read."""
    waiting = Report.objects.handled_by(user).waiting()
    if course:
        return {"course": course, "waiting": waiting.filter(course=course).count()}
    unread = user.reports.with_open_replies().filter(reply_read=False)
    return {"waiting": waiting.count(), "unread": unread.count()}


@register.inclusion_tag("regrading/notes.html")
def variant_notes(served: ServedVariant, solutions: bool) -> dict[str, Any]:
    notes = all_notes().filter(variant=served).order_by("pk")
    return {"notes": notes, "solutions": solutions}


@register.simple_tag
def review_notes(rows: list[Reviewed]) -> dict[int, list[Repaired]]:
    """By variant."""
    repaired = [row.question.variant_id for row in rows if row.question.variant.original]
    if not repaired:
        return {}
    notes = defaultdict(list)
    for note in all_notes().filter(variant__in=repaired).order_by("pk"):
        notes[note.variant_id].append(note)
    return dict(notes)


@register.filter
def on_variant(notes: dict[int, list[Repaired]], variant_id: int) -> list[Repaired]:
    return notes.get(variant_id, [])
