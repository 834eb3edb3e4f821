from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.lti.models import CourseLink, SentScore
from quizbank.site.slots import Context, fills


@fills("account", "lti/on_account.html", position=21)
def registering(user: User) -> Context:
    return {} if user.is_administrator else None


@fills("taught-course", "lti/on_course.html", position=70)
def linked(course: Course) -> Context:
    link = CourseLink.objects.filter(course=course).select_related("platform").first()
    if link is None:
        return None
    waiting = SentScore.objects.filter(column__link=link, arrived_at=None)
    return {"link": link, "waiting": waiting.count()}
