from django.utils import timezone

from quizbank.quizzes.models import Attempt
from quizbank.site.slots import Context, fills
from quizbank.today.models import Goal
from quizbank.today.placement import PlacementTest
from quizbank.today.plan import StudyPlan


@fills("own-results", "today/next_round.html")
def next_round(attempt: Attempt) -> Context:
    """The way on from the latest round of a placement test."""
    goal = None if attempt.quiz_id else Goal.objects.filter(pk=attempt.student_id).first()
    if goal is None or goal.placement[-1:] != [attempt.pk] or goal.start_with:
        return None
    test = PlacementTest(StudyPlan.of(attempt.student, goal, timezone.now()))
    return {"finished": test.is_finished}
