"""What other apps' pages show of reports and repairs. Each costs at most two queries."""

from quizbank.accounts.models import User
from quizbank.answers.models import ServedVariant
from quizbank.courses.models import Course
from quizbank.quizzes.review import Reviewed
from quizbank.regrading.models import Report
from quizbank.regrading.notes import all_notes
from quizbank.site.slots import Context, fills


@fills("news", "regrading/news.html")
def report_news(user: User, course: Course | None = None) -> Context:
    """Reports that wait for this person, and replies that they have not read."""
    waiting = Report.objects.handled_by(user).waiting()
    if course:
        return {"course": course, "waiting": waiting.filter(course=course).count()}
    unread = user.reports.with_open_replies().filter(reply_read=False)
    return {"waiting": waiting.count(), "unread": unread.count()}


@fills("regraded-question", "regrading/notes.html")
def variant_notes(served: ServedVariant, solutions: bool) -> Context:
    return {"notes": all_notes().filter(variant=served).order_by("pk"), "solutions": solutions}


@fills("regraded-attempt", "regrading/regraded_questions.html")
def regraded_questions(rows: list[Reviewed]) -> Context:
    repaired = [row.question.variant_id for row in rows if row.question.variant.original]
    noted = set(all_notes().filter(variant__in=repaired).values_list("variant", flat=True))
    numbers = [row.question.number for row in rows if row.question.variant_id in noted]
    return {"regrades": numbers} if numbers else None
