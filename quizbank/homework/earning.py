"""What the answer log says that a student has got right, and when. See `Solved` and `Milestone`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Min, Q
from django.db.models.functions import Coalesce

from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.bank.versions import published
from quizbank.homework.models import GOAL_SCORES, SERIES, Homework, Milestone, Solved, homework_in
from quizbank.site.batching import batched

STUDENTS_A_BATCH = 200


def solved_at(
    parts: Collection[str], tries: Sequence[tuple[str, str, datetime]]
) -> datetime | None:
    """When every part had been got right, from each try's part, status and time.

    Showing the solution ends a question, so no try can come after it. An answer that follows from
    an earlier slip is not right, unless marks were given to all for that slip's part.
    """
    right = {Status.CORRECT, Status.AWARDED}
    if any(status == Status.AWARDED for _, status, _ in tries):
        right.add(Status.FOLLOW_THROUGH)
    first: dict[str, datetime] = {}
    for part, status, at in tries:
        if status in right:
            first[part] = min(at, first.get(part, at))
    return max(first[part] for part in parts) if first.keys() >= set(parts) else None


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
    answers = Answer.objects.current().filter(variant__in=served.exclude(place=0))
    tries = defaultdict(list)
    for variant, student, place, version, *one_try in answers.values_list(
        "variant",
        "student",
        "variant__place",
        Coalesce("variant__rekeyed_to", "variant__version"),
        "part",
        "status",
        "answered_at",
    ):
        tries[student, place, version, variant].append(tuple(one_try))
    earliest: dict[int, dict[int, datetime]] = defaultdict(dict)
    for (student, place, version, _), own in tries.items():
        if at := solved_at([part.name for part in published(version).template.parts], own):
            earliest[student][place] = min(at, earliest[student].get(place, at))
    changed = []
    for row in rows:
        places = [[place, at.timestamp()] for place, at in sorted(earliest[row.student_id].items())]
        if places != row.places:
            row.places = places
            changed.append(row)
    Solved.objects.bulk_update(changed, ["places"])


def follow_the_log(variants: Iterable[ServedVariant], **_: Any) -> None:
    """Receives `log_changed`, in the transaction that wrote these variants' answers."""
    students = defaultdict(set)
    for served in variants:
        if homework_id := homework_in(served.series):
            students[homework_id].add(served.student_id)
    for homework_id, student_ids in sorted(students.items()):
        refresh(homework_id, student_ids)


def refresh_milestones(student_ids: Collection[int], **_: Any) -> None:
    """Receives `levels_moved`, which holds these students' mastery locked."""
    high = Answer.objects.current().filter(
        student__in=student_ids, score__gte=min(GOAL_SCORES.values())
    )
    firsts = high.values_list("student", "topic").annotate(
        **{
            goal: Min("effective_at", filter=Q(score__gte=needed))
            for goal, needed in GOAL_SCORES.items()
        }
    )
    milestones = [
        Milestone(student_id=student, topic_id=topic, goal=goal, reached_at=at)
        for student, topic, *times in firsts
        for goal, at in zip(GOAL_SCORES, times, strict=True)
        if at
    ]
    Milestone.objects.filter(student__in=student_ids).delete()
    Milestone.objects.bulk_create(milestones)


def rebuild_solved(homeworks: Iterable[Homework]) -> None:
    for homework in homeworks:
        answered = Answer.objects.filter(variant__series=homework.series)
        refresh(homework.pk, set(answered.values_list("student", flat=True)))
