from grading.mastery.placing import ROUNDS
from quizbank.quizzes.models import Attempt
from quizbank.site.slots import Context, fills
from quizbank.today.models import Goal


@fills("own-results", "today/next_round.html")
def next_round(attempt: Attempt) -> Context:
    """The way on from the latest round of a placement test."""
    goal = None if attempt.quiz_id else Goal.objects.filter(pk=attempt.student_id).first()
    if goal and goal.placement[-1:] == [attempt.pk] and not goal.start_with:
        return {"rounds_left": len(ROUNDS) - len(goal.placement)}
    return None
