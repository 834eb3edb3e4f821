"""Which topics a course's dashboards show, and on which of them they judge the class."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from django.db.models import Q

from quizbank.accounts.models import User
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Section, Topic
from quizbank.courses.models import Course
from quizbank.schedule.taught import schedule_of

WITHOUT_A_SCHEDULE = (Section.MACHINE_LEARNING, Section.OTHER)


@dataclass(frozen=True, slots=True)
class Syllabus:
    topics: list[Topic]
    taught: frozenset[int] | None  # None: there is no schedule to tell

    @classmethod
    def of(
        cls,
        course: Course,
        reader: User,
        day: date,
        *,
        answered: Collection[int],
        asked: Collection[int],
    ) -> "Syllabus":
        """`answered` covers practice too. A topic that the course itself `asked` always shows."""
        lines = schedule_of(course)
        wanted = Q(pk__in=asked)
        if not lines:
            met = Q(pk__in=answered) | Q(slug__in=catalogue_for(reader).topics)
            wanted |= met & Q(section__in=WITHOUT_A_SCHEDULE)
        scheduled = [line.topic for line in lines]
        others = [t for t in Topic.objects.filter(wanted).defer("note") if t not in scheduled]
        taught = [*(line.topic for line in lines if line.taught_from <= day), *others]
        return cls(scheduled + others, frozenset(topic.pk for topic in taught) if lines else None)
