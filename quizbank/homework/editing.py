"""Changing a homework. What students have earned stays with its task, wherever that moves."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from math import inf
from typing import Any

from django.db import transaction
from django.db.models import Case, QuerySet, When

from quizbank.answers.models import ServedVariant
from quizbank.bank.catalogue import catalogue_of_course
from quizbank.bank.models import Topic
from quizbank.courses.models import Course, Dates
from quizbank.homework.earning import rebuild_solved
from quizbank.homework.fixes import note_given
from quizbank.homework.models import MOST_PLACES, Homework, Task
from quizbank.homework.scoring import worksheet_of
from quizbank.site.refusal import Refused


@transaction.atomic
def create(course: Course, topics: Sequence[Topic], count: int, **settings: Any) -> Homework:
    """A draft with a pool for each topic."""
    homework = course.homework.create(**settings)
    for topic in topics:
        add(homework, Task(topic=topic, count=count))
    return homework


def add(homework: Homework, task: Task) -> None:
    with _editing(homework) as tasks:
        asks = (task.version and task.version.template_id, task.topic_id, task.goal)
        if asks in [(t.version and t.version.template_id, t.topic_id, t.goal) for t in tasks]:
            raise Refused("That is in the homework already. Change its line instead.")
        task.homework = homework
        tasks.append(task)


def rearrange(
    homework: Homework, changes: Mapping[int, Mapping[str, Any]], *, earlier: int, remove: int
) -> None:
    """Set these tasks' amounts. Then the task `earlier` moves up one, and `remove` goes."""
    with _editing(homework) as tasks:
        for task in tasks:
            vars(task).update(changes.get(task.pk, {}))
        if at := next((at for at, task in enumerate(tasks) if task.pk == earlier), 0):
            tasks.insert(at - 1, tasks.pop(at))
        tasks[:] = [task for task in tasks if task.pk != remove]


def configure(homework: Homework, settings: Mapping[str, Any]) -> None:
    usual = Dates(settings["opens_at"], settings["closes_at"])
    for other in homework.other_dates.select_related("student"):
        if other.over(usual).is_backwards:
            raise Refused(
                f"For {other.name} it would be due before it opens. Change their dates first."
            )
    Homework.objects.filter(pk=homework.pk).update(**settings)


def faults_of(homework: Homework, tasks: Sequence[Task]) -> list[str]:
    """Why a student could not finish it."""
    if not tasks:
        return ["It has no questions yet."]
    topics = catalogue_of_course(homework.course_id).topics
    picked_from = filter(None, (task.topic_to_pick_from() for task in tasks))
    empty = {topic.title for topic in picked_from if topic.slug not in topics}
    return [f"{title} has no practice questions." for title in sorted(empty)]


def publish(homework: Homework, now: datetime) -> None:
    with _editing(homework) as tasks:
        if faults := faults_of(homework, tasks):
            raise Refused(f"The homework is not ready. {faults[0]}")
        if homework.dates.has_closed(now) and not has_been_started(homework):
            raise Refused("Its due date has passed, so nobody could do it. Change the settings.")
        Homework.objects.filter(pk=homework.pk).update(published=True)


def has_been_started(homework: Homework) -> bool:
    """By a student. An instructor's trial has no course."""
    return ServedVariant.objects.filter(series=homework.series, course=homework.course_id).exists()


def delete(homework: Homework) -> None:
    with _editing(homework):
        if has_been_started(homework):
            raise Refused(
                "Students have started this homework, so it stays. Unpublish it to hide it."
            )
        ServedVariant.objects.filter(series=homework.series).update(series=None, place=0)
    homework.delete()


@transaction.atomic
def duplicate(homework: Homework, course: Course, **changes: Any) -> Homework:
    """A draft with the same tasks and settings."""
    copy = Homework.objects.get(pk=homework.pk)
    vars(copy).update(changes)
    copy.pk, copy.course, copy.published = None, course, False
    copy.save()
    tasks = list(homework.tasks.all())
    for task in tasks:
        task.pk, task.homework = None, copy
    Task.objects.bulk_create(tasks)
    note_given(course.pk)
    return copy


@contextmanager
def _editing(homework: Homework) -> Iterator[list[Task]]:
    """A transaction in which nobody else edits it. The list, as it is left, is saved."""
    with transaction.atomic():
        published = Homework.objects.select_for_update(no_key=True).get(pk=homework.pk).published
        tasks = list(worksheet_of(homework).tasks)
        before = _places(tasks)
        yield tasks
        if sum(task.count for task in tasks) > MOST_PLACES:
            raise Refused(f"A homework can ask at most {MOST_PLACES} questions.")
        if published and not tasks:
            raise Refused("A published homework needs a question. Add another first.")
        for position, task in enumerate(tasks):
            task.position = position
            task.save()
        homework.tasks.exclude(pk__in=[task.pk for task in tasks]).delete()
        note_given(homework.course_id)
        after = _places(tasks)
        moved = {old: after.get(key, 0) for key, old in before.items() if after.get(key) != old}
        served = ServedVariant.objects.filter(series=homework.series)
        reordered = 0
        for task in tasks:
            places = [place for (pk, _), place in before.items() if pk == task.pk]
            if task.count < len(places):
                reordered += _put_earned_first(homework, served, places)
        if _move(served, moved) or reordered:
            rebuild_solved([homework])


def _put_earned_first(
    homework: Homework, served: QuerySet[ServedVariant], places: Sequence[int]
) -> int:
    """A task that shrinks loses its last places, and a student may have skipped to those."""
    alike = defaultdict(list)
    for student, solved in homework.solved.values_list("student", "places"):
        earned_at = dict(solved)
        order = sorted((earned_at.get(place, inf), place) for place in places)
        alike[tuple(place for _, place in order)].append(student)
    return sum(
        _move(served.filter(student__in=students), dict(zip(old, places, strict=True)))
        for old, students in alike.items()
    )


def _move(served: QuerySet[ServedVariant], moves: Mapping[int, int]) -> int:
    to_new = Case(*(When(place=old, then=new) for old, new in moves.items()))
    return served.filter(place__in=moves).update(place=to_new)


def _places(tasks: Sequence[Task]) -> dict[tuple[int, int], int]:
    """By a task's id and a number within it."""
    keys = ((task.pk, number) for task in tasks for number in range(task.count))
    return {key: place for place, key in enumerate(keys, 1)}
