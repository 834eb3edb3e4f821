from django.utils import timezone

from quizbank.courses.models import Membership
from quizbank.schedule.taught import schedule_of
from quizbank.site.slots import Context, fills


@fills("taken-course", "schedule/for_students.html", position=70)
def course_schedule(place: Membership) -> Context:
    lines = schedule_of(place.course)
    return {"lines": lines, "today": place.course.date_at(timezone.now())} if lines else None
