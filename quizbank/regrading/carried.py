"""Marks that the first release gave and today's rule would not, which wait for an instructor."""

from django.db.models import Count, Exists, OuterRef

from quizbank.answers.models import Ruling
from quizbank.answers.rulings import Kind
from quizbank.courses.models import Course
from quizbank.regrading.models import Regraded


def carried_marks(course: Course | None) -> dict[int, int]:
    """How many there are on each question. A further ruling on its keys ends a carried mark."""
    since = Regraded.objects.filter(variant=OuterRef("variant"), ruling__gt=OuterRef("pk"))
    ended = Exists(since.exclude(ruling__kind=Kind.SET_MARK))
    waiting = Ruling.objects.filter(~ended, course=course, kind=Kind.CARRY)
    return dict(waiting.values_list("template").annotate(Count("pk")))
