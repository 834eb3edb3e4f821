from datetime import timedelta
from typing import Any

from django.db import migrations


def explain_deadlines(apps: Any, schema_editor: Any) -> None:
    """Find the facts behind each deadline. One that they do not explain is kept as it stands."""
    places = apps.get_model("courses", "Membership").objects
    users = apps.get_model("accounts", "User").objects
    attempts = apps.get_model("quizzes", "Attempt").objects.filter(ended_at=None)
    for attempt in attempts.select_related("quiz"):
        quiz, deadline = attempt.quiz, attempt.deadline
        if quiz is None:
            attempt.reopened_until = deadline
        elif deadline is None:
            attempt.deadline = quiz.closes_at and max(quiz.closes_at, attempt.started_at)
        else:
            place = places.filter(course=quiz.course_id, user=attempt.student_id).first()
            attempt.minutes, attempt.time_factor = quiz.minutes, place.time_factor if place else 1
            usual = quiz.closes_at
            if quiz.minutes:
                limit = attempt.started_at + timedelta(minutes=quiz.minutes)
                extra = timedelta(seconds=round(60 * quiz.minutes * (attempt.time_factor - 1)))
                usual = min(limit, usual or limit) + extra
            added, rest = divmod(deadline - (usual or deadline), timedelta(minutes=1))
            if usual and added >= 0 and not rest:
                attempt.extension = added
            else:
                attempt.reopened_until = deadline
        attempt.save()
    users.filter(pk__in=attempts.exclude(quiz=None).values("student")).update(may_be_sitting=True)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_deadlines"), ("accounts", "0002_may_be_sitting")]

    operations = [migrations.RunPython(explain_deadlines, migrations.RunPython.noop)]
