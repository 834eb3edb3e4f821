"""What a course's own page shows of its homework."""

from django.utils import timezone

from quizbank.courses.models import Course, Membership
from quizbank.homework.listing import assigned_to
from quizbank.homework.summaries import newest_first, summarise
from quizbank.site.slots import Context, fills

RECENT = 5


@fills("taken-course", "homework/for_students.html", position=20)
def own_homework(place: Membership) -> Context:
    """What is still to do comes first, and then the rest from the latest."""
    assigned = assigned_to(
        place.user_id, place.course.homework.filter(published=True), timezone.now()
    )
    to_do = [each for each in assigned if each.is_to_do]
    others = [each for each in reversed(assigned) if not each.is_to_do]
    shown = {"assigned": to_do + others[:RECENT], "earlier": others[RECENT:]}
    return shown if assigned else None


@fills("taught-course", "homework/for_staff.html", position=20)
def recent_homework(course: Course) -> Context:
    return {"course": course, "summaries": summarise(newest_first(course)[:RECENT], timezone.now())}
