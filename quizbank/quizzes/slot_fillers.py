"""What a course's own page shows of its quizzes."""

from django.utils import timezone

from quizbank.courses.models import Course, Membership
from quizbank.quizzes.listing import quizzes_of, statuses
from quizbank.quizzes.settling import settle_student
from quizbank.quizzes.teaching.summaries import newest_first, summarise
from quizbank.quizzes.views.choosing import MOST_LISTED
from quizbank.site.slots import Context, fills

RECENT_QUIZZES = 5


@fills("taken-course", "quizzes/course_section.html")
def course_quizzes(place: Membership) -> Context:
    student, now = place.user, timezone.now()
    settle_student(student, now)
    quizzes = quizzes_of(student).filter(course=place.course_id)[:MOST_LISTED]
    return {"statuses": statuses(student, quizzes, now)}


@fills("taught-course", "quizzes/teaching/course_section.html")
def recent_quizzes(course: Course) -> Context:
    recent = newest_first(course)[:RECENT_QUIZZES]
    return {"course": course, "summaries": summarise(recent, timezone.now())}
