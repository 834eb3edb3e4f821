from typing import Any

from django.core.management.base import BaseCommand
from django.db import transaction

from grading.mastery import Learner
from quizbank.accounts.models import User
from quizbank.answers.mastery import rebuild_mastery
from quizbank.answers.models import Mastery
from quizbank.answers.terms import rebuild_terms
from quizbank.dashboards import digests
from quizbank.dashboards.models import Digest


class Command(BaseCommand):
    help = "Work mastery, question difficulties and dashboard totals out again from the answer log."

    def handle(self, **_: Any) -> None:
        students = list(User.objects.order_by("pk").values_list("pk", flat=True))
        for student in students:
            with transaction.atomic():
                # What is stored may be in a format that this release cannot read.
                Mastery.objects.filter(student=student).update(state=Learner().dump())
                rebuild_mastery(student)
                Digest.objects.filter(student=student).delete()
            digests.refresh([student])
        rebuild_terms()
        self.stdout.write(f"Rebuilt from the answer log. People with answers: {len(students)}.")
