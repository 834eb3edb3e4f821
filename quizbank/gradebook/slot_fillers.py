from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import Can
from quizbank.site.slots import Context, fills


@fills("taught-course", "gradebook/set_work.html", position=10)
def set_work(course: Course) -> Context:
    return {"course": course} if Can.EDIT in course.may else None


@fills("taken-course", "gradebook/own_link.html", position=60)
def own_marks(place: Membership) -> Context:
    return {"course": place.course}
