"""What the answer log says that a student has got right, and when. See `Solved`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import groupby
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from quizbank.answers.marks import Outcome, outcome
from quizbank.answers.models import Answer, Ruling, ServedVariant
from quizbank.answers.worth import RIGHT
from quizbank.bank.versions import published
from quizbank.homework.models import SERIES, Homework, Solved, homework_in
from quizbank.site.batching import batched

STUDENTS_A_BATCH = 200

Placed = tuple[int, int, int]  # a variant, its student and its place


class TimedStatus(NamedTuple):
    at: datetime
    number: int
    part: str
    status: str


def solved_at(parts: Iterable[str], verdicts: Iterable[TimedStatus]) -> datetime | None:
    """The time of the first check after which every part was right.

    Showing the solution ends a question, so no check can come after it.
    """
    latest = dict.fromkeys(parts, "")
    for at, of_a_check in groupby(sorted(verdicts), attrgetter("at")):
        latest.update((each.part, each.status) for each in of_a_check if each.part in latest)
        if all(status in RIGHT for status in latest.values()):
            return at
    return None


def refresh(homework_id: int, student_ids: Iterable[int]) -> None:
    """Work these students' rows out from the log."""
    for batch in batched(sorted(student_ids), STUDENTS_A_BATCH):
        with transaction.atomic():
            _refresh(homework_id, batch)


def _refresh(homework_id: int, student_ids: Sequence[int]) -> None:
    new = [Solved(homework_id=homework_id, student_id=pk) for pk in student_ids]
    Solved.objects.bulk_create(new, ignore_conflicts=True)
    # Held while the log is read, so that two checks at once cannot each miss the other.
    held = Solved.objects.filter(homework=homework_id, student__in=student_ids).select_for_update()
    rows = list(held.order_by("student"))
    served = ServedVariant.objects.filter(series=f"{SERIES}:{homework_id}", student__in=student_ids)
    earliest = earliest_solved(served)
    changed = []
    for row in rows:
        places = [[place, at] for place, at in sorted(earliest[row.student_id].items())]
        if places != row.places:
            row.places = places
            changed.append(row)
    Solved.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=["places"]
    )


def earliest_solved(
    served: QuerySet[ServedVariant], remarked: Iterable[tuple[ServedVariant, Outcome]] = ()
) -> dict[int, dict[int, float]]:
    """By student and place, a Unix time. What is `remarked` overrides the log."""
    when = _as_marked(served) | _as_kept(served)
    when |= {(each.pk, each.student_id, each.place): _solved_in(new) for each, new in remarked}
    earliest: dict[int, dict[int, float]] = defaultdict(dict)
    for (_, student, place), at in when.items():
        if at and place:
            earliest[student][place] = min(at.timestamp(), earliest[student].get(place, inf))
    return earliest


def _as_marked(served: QuerySet[ServedVariant]) -> dict[Placed, datetime | None]:
    verdicts = defaultdict(list)
    for row in (
        Answer.objects.current()
        .filter(variant__in=served)
        .values_list(
            *("variant", "student", "variant__place"),
            Coalesce("variant__rekeyed_to", "variant__version"),
            *("answered_at", "try_number", "part", "status"),
        )
    ):
        verdicts[row[:4]].append(TimedStatus(*row[4:]))
    return {
        key[:3]: solved_at((part.name for part in published(key[3]).template.parts), own)
        for key, own in verdicts.items()
    }


def _as_kept(served: QuerySet[ServedVariant]) -> dict[Placed, datetime | None]:
    """Those that a fix has re-marked, where that fix was never to lower a score."""
    once_right = Answer.objects.filter(variant=OuterRef("pk"), replaced=True, status__in=RIGHT)
    ruled = list(served.filter(Exists(once_right), ruling_ids__isnull=False))
    rulings = Ruling.objects.in_bulk({pk for each in ruled for pk in each.ruling_ids or ()})
    found = {}
    for each in ruled:
        own = [rulings[pk] for pk in each.ruling_ids or ()]
        if any(ruling.never_lower for ruling in own):
            marked = outcome(each.facts(), each.past_checks(), own)
            found[each.pk, each.student_id, each.place] = _solved_in(marked)
    return found


def _solved_in(marked: Outcome) -> datetime | None:
    """By today's keys, or by any that a fix replaced but kept."""
    times = (
        solved_at(
            (part.name for part in keys.variant.parts),
            (TimedStatus(t.at, t.number, t.part.name, t.status) for t in tries),
        )
        for keys, tries in [(marked.keys, marked.tries), *marked.kept]
    )
    return min(filter(None, times), default=None)


def follow_the_log(variants: Iterable[ServedVariant], **_: Any) -> None:
    """Receives `log_changed`, in the transaction that wrote these variants' answers."""
    students = defaultdict(set)
    for served in variants:
        if homework_id := homework_in(served.series):
            students[homework_id].add(served.student_id)
    for homework_id, student_ids in sorted(students.items()):
        refresh(homework_id, student_ids)


def rebuild_solved(homeworks: Iterable[Homework]) -> None:
    for homework in homeworks:
        answered = Answer.objects.filter(variant__series=homework.series)
        refresh(homework.pk, set(answered.values_list("student", flat=True)))
