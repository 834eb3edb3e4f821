"""Which dates apply to a student: their own, or else their section's, or else everyone's."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import Any, Protocol

from django.db.models import Q, QuerySet

from quizbank.courses import roster
from quizbank.courses.models import Dates, OtherDates, RosterLine


class Work(Protocol):
    """A quiz or a homework."""

    pk: Any
    course_id: int
    other_dates: Any

    @property
    def dates(self) -> Dates: ...


def dates_for(
    work: Work,
    others: Collection[OtherDates],
    student_id: int,
    section_of: Callable[[int, int], str] = roster.section_of,
) -> Dates:
    """`section_of(course_id, student_id)` is asked only if some section has dates of its own."""
    dates = work.dates
    of_sections = {other.section: other for other in others if other.section}
    if of_sections and (theirs := of_sections.get(section_of(work.course_id, student_id))):
        dates = theirs.over(dates)
    for other in others:
        if other.student_id == student_id:
            dates = other.over(dates)
    return dates


def dates_by_work(student_id: int, works: Iterable[Work], among: QuerySet[Any]) -> dict[int, Dates]:
    """One student's dates for each of these. `among` is the other dates of their kind."""
    works, others, section_in = list(works), defaultdict(list), cache(roster.section_of)
    for other in among.filter(Q(student=student_id) | Q(student=None), work__in=works):
        others[other.work_id].append(other)
    return {work.pk: dates_for(work, others[work.pk], student_id, section_in) for work in works}


def dates_by_student(work: Work, student_ids: Iterable[int]) -> dict[int, Dates]:
    lookup = class_dates(work.other_dates.all())
    return {pk: lookup(work, pk) for pk in student_ids}


def class_dates(among: Iterable[Any]) -> Callable[[Work, int], Dates]:
    """Any work's dates for any student of the course, with no further query.

    `among` is the other dates of all the work that will be asked about.
    """
    others = defaultdict(list)
    for other in among:
        others[other.work_id].append(other)
    sections = cache(_sections_by_student)

    with_their_own = {
        (other.work_id, other.student_id) for rows in others.values() for other in rows
    }
    shared: dict[tuple[int, str, int], Dates] = {}

    def dates_of(work: Work, student_id: int) -> Dates:
        """Worked out once for all of a section who have no dates of their own."""
        pk = work.pk
        section = sections(work.course_id).get(student_id, "") if others[pk] else ""
        key = pk, section, student_id if (pk, student_id) in with_their_own else 0
        if key not in shared:
            shared[key] = dates_for(work, others[pk], student_id, lambda *_: section)
        return shared[key]

    return dates_of


def _sections_by_student(course_id: int) -> dict[int, str]:
    lines = RosterLine.objects.filter(place__course=course_id)
    return dict(lines.values_list("place__user", "section"))
