from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction
from django.db.models import Q

from grading.mastery import Learner
from quizbank.answers.log import LogUpdate, OvertakenError
from quizbank.answers.mastery import rebuild_mastery
from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.answers.rows import logged_rows
from quizbank.answers.terms import rebuild_terms
from quizbank.dashboards import digests
from quizbank.dashboards.models import Digest
from quizbank.homework.earning import rebuild_solved
from quizbank.homework.fixes import note_given
from quizbank.homework.models import Homework
from quizbank.practice.question import Question
from quizbank.quizzes.models import Attempt
from quizbank.quizzes.scoring import ScoreUpdate, score_all
from quizbank.quizzes.settling import questions_of


class Command(BaseCommand):
    help = (
        "Work verdicts, scores, mastery, difficulties, homework and dashboard totals out again, "
        "from what was served, what was typed and the fixes since."
    )

    def handle(self, **_: Any) -> None:
        students = {*ServedVariant.objects.values_list("student", flat=True).distinct()}
        students.update(Mastery.objects.values_list("student", flat=True))
        mended = 0
        for student in sorted(students):
            mended += _rebuild(student)
            digests.refresh([student])
        rebuild_terms()
        rebuild_solved(Homework.objects.all())
        for course in Homework.objects.values_list("course", flat=True).order_by().distinct():
            note_given(course)
        people = Answer.objects.values("student").distinct().count()
        self.stdout.write(
            f"Rebuilt. People with answers: {people}. Questions whose marks changed: {mended}."
        )


def _rebuild(student: int) -> int:
    """Returns how many of their questions were stored with another mark or verdict."""
    while True:  # they may be answering meanwhile
        was_graded = Q(score__isnull=False) | Q(questions__variant__answers__replaced=False)
        attempts = Attempt.objects.filter(was_graded, student=student).distinct()
        papers = [(attempt, questions_of(attempt)) for attempt in attempts]
        served = ServedVariant.objects.filter(student=student)
        practised = list(served.filter(Q(revision__gt=0) | Q(checks__isnull=False), in_quiz=False))
        logged = logged_rows(served)  # after the revisions that guard them
        scored = [
            each
            for attempt, questions in papers
            for each in score_all(attempt, questions, logged, ended=attempt.ended_at is not None)
        ]
        marked = [each.marked for each in scored if not each.attempt.is_preview]
        marked += [
            Question.of(each, logged[each.pk]).marked_with_steps(logged[each.pk])
            for each in practised
        ]
        mended = {each.served.pk for each in marked if each.rewrites}
        mended.update(each.question.variant_id for each in scored if each.gain)
        scores, verdicts = ScoreUpdate(scored), LogUpdate(marked, in_place=True)
        with suppress(OvertakenError), transaction.atomic():
            scores.write()
            # What is stored may be in a format that this release cannot read.
            Mastery.objects.filter(student=student).update(state=Learner().dump())
            verdicts.write()
            rebuild_mastery(student)
            Digest.objects.filter(student=student).delete()
            return len(mended)
