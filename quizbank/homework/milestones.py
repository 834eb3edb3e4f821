"""When each student first reached a level in a topic, which is what a goal asks for."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import Min, Q

from quizbank.answers.models import Answer
from quizbank.answers.replaying import PastAnswer, Successors
from quizbank.answers.rows import AnswerRow
from quizbank.homework.models import GOAL_SCORES, Milestone
from quizbank.site.sql import bulk

Reached = tuple[tuple[int, int, str], datetime]  # a student, topic and goal, and when


def note_milestones(answers: Iterable[AnswerRow], **_: Any) -> None:
    """Receives `level_rose`, on every student's path, so it is one prepared statement."""
    rows = [(*key, at, at) for key, at in _reached_by(answers)]
    insert = bulk.insert(Milestone, ["student", "topic", "goal", "reached_at", "shown_at"], rows)
    replace(insert, sql=f"{insert.sql} ON CONFLICT DO NOTHING").run()


def refresh_milestones(student_ids: Collection[int], **_: Any) -> None:
    """Receives `levels_moved`, which holds these students' mastery locked."""
    milestones = milestones_of(student_ids, {})
    Milestone.objects.filter(student__in=student_ids).delete()
    Milestone.objects.bulk_create(milestones)


def milestones_of(student_ids: Collection[int], remarked: Successors) -> list[Milestone]:
    """Unsaved. What is `remarked` overrides the log."""
    stored = Milestone.objects.filter(student__in=student_ids)
    rows = stored.values_list("student", "topic", "goal", "shown_at")
    shown = {(student, topic, goal): at for student, topic, goal, at in rows if at}
    logged = _in_the_log(student_ids, without=list(remarked))
    times = chain(shown.items(), logged, _reached_by(filter(None, remarked.values())))
    earliest = dict(sorted(times, reverse=True))
    return [
        Milestone(
            student_id=student,
            topic_id=topic,
            goal=goal,
            reached_at=at,
            shown_at=shown.get((student, topic, goal)),
        )
        for (student, topic, goal), at in earliest.items()
    ]


def _reached_by(answers: Iterable[AnswerRow | PastAnswer]) -> Iterator[Reached]:
    for answer in answers:
        for goal, needed in GOAL_SCORES.items():
            if answer.effective_at and (answer.score or 0) >= needed:
                yield (answer.student_id, answer.topic_id, goal.value), answer.effective_at


def _in_the_log(student_ids: Collection[int], without: Collection[int]) -> Iterator[Reached]:
    high = Answer.objects.current().filter(
        student__in=student_ids, score__gte=min(GOAL_SCORES.values())
    )
    firsts = {
        goal: Min("effective_at", filter=Q(score__gte=needed))
        for goal, needed in GOAL_SCORES.items()
    }
    rows = high.exclude(pk__in=without).values_list("student", "topic").annotate(**firsts)
    for student, topic, *times in rows:
        for goal, at in zip(GOAL_SCORES, times, strict=True):
            if at:
                yield (student, topic, goal.value), at
