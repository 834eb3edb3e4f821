"""What other apps' pages show of reports and fixes."""

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Course
from quizbank.courses.roles import Can
from quizbank.quizzes.review import Reviewed
from quizbank.regrading.carried import carried_marks
from quizbank.regrading.models import Report
from quizbank.regrading.notes import notes_on
from quizbank.site.slots import Context, fills


@fills("news", "regrading/news.html")
def report_news(user: User, course: Course | None = None) -> Context:
    """Reports that wait for this person, and replies that they have not read."""
    waiting = Report.objects.handled_by(user).waiting()
    if course:
        return {"course": course, "waiting": waiting.filter(course=course).count()}
    unread = user.reports.with_open_replies().filter(reply_read=False)
    return {"waiting": waiting.count(), "unread": unread.count()}


@fills("news", "regrading/carried.html")
def carried_news(user: User, course: Course | None = None) -> Context:
    count = sum(carried_marks(course).values()) if course and Can.EDIT in course.may else 0
    return {"course": course, "count": count} if count else None


@fills("regraded-question", "regrading/notes.html")
def variant_notes(served: ServedVariant, solutions: bool) -> Context:
    return {"notes": notes_on([served]), "solutions": solutions}


@fills("regraded-attempt", "regrading/regraded_questions.html")
def regraded_questions(rows: list[Reviewed]) -> Context:
    noted = {note.served.pk for note in notes_on(row.question.variant for row in rows)}
    numbers = [row.question.number for row in rows if row.question.variant_id in noted]
    return {"regrades": numbers} if numbers else None
