"""Keeping the questions that a student gave up on or failed after help, beside their mastery.

They are in no replay, since they move no score. They steer only what the student is advised to do.
"""

from datetime import datetime

from django.db import transaction

from grading.mastery import Learner
from grading.mastery.struggles import STRUGGLES_REMEMBERED, Struggle, with_struggles
from quizbank.answers.models import Mastery, ServedVariant
from quizbank.site.sql import rows


def learner_to_advise(student_id: int) -> Learner:
    mastery = rows.fetch(Mastery, student_id)
    if mastery is None:
        return Learner()
    struggles = [Struggle(*row) for _, *row in mastery.struggles]
    return with_struggles(Learner.load(mastery.state), struggles)


@transaction.atomic
def note_struggle(served: ServedVariant, now: datetime) -> None:
    """A question is noted once, however often this is called."""
    mastery, _ = Mastery.objects.select_for_update().get_or_create(
        {"state": Learner().dump()}, student_id=served.student_id
    )
    if any(variant_id == served.pk for variant_id, *_ in mastery.struggles):
        return
    learner, version = Learner.load(mastery.state), served.published
    topic = version.topic.slug
    right = learner.record(topic).right
    latest = Struggle(topic, str(version.template_id), now.timestamp(), right, learner.questions)
    kept = [*mastery.struggles, [served.pk, *latest]][-STRUGGLES_REMEMBERED:]
    rows.update(mastery, {"struggles": kept})
