"""Sending released scores to an LMS.

Nothing tells us that a score has changed. We compare the gradebook with what was last queued, so a
release, a regrade, a late save or any later way to change a mark all reach the LMS alike.
"""

import time
from collections.abc import Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from quizbank.courses.models import Course, RosterLine
from quizbank.courses.models.roster import Proof
from quizbank.courses.roster import not_joined
from quizbank.gradebook.record import on_record
from quizbank.gradebook.scores import Score, Scorer
from quizbank.lti.claims import SCORE_SCOPE
from quizbank.lti.models import Column, CourseLink, SentScore
from quizbank.outbox.kinds import Kind, Unwanted
from quizbank.outbox.models import Message
from quizbank.outbox.sending import end_rest
from quizbank.quizzes import releasing
from quizbank.quizzes.models import Quiz
from quizbank.site.batching import batched

SOONEST = timedelta(seconds=10)
WHEN_QUIET = timedelta(minutes=10)  # in a course from which nobody has come for a while
QUIET_AFTER = timedelta(days=14)
PAUSE_FOR_WORK = 300  # a course waits so many times as long as its comparison took
SECONDS_A_TURN = 0.25
STUDENTS_A_QUERY = 500
SCORES_A_WRITE = 200  # so that no quiz save waits long for the lock

_SCORE = "application/vnd.ims.lis.v1.score+json"


def queue_where_due(now: datetime | None = None) -> None:
    """Periodic. Of several processes, the one that moves a course's time on takes it."""
    now, turn_ends = now or timezone.now(), time.monotonic() + SECONDS_A_TURN
    just_archived = Q(scores_due_at__lte=F("course__archived_at") + WHEN_QUIET)  # its last scores
    current = CourseLink.objects.filter(Q(course__archived_at=None) | just_archived)
    due = current.filter(scores_due_at__lte=now)
    for link in due.select_related("course", "platform").order_by("scores_due_at")[:20]:
        if not due.filter(pk=link.pk).update(scores_due_at=now + WHEN_QUIET):
            continue
        began = time.thread_time()
        queue_changes(link, now)
        if link.asked_at and link.asked_at > now - QUIET_AFTER:
            pause = timedelta(seconds=PAUSE_FOR_WORK * (time.thread_time() - began))
            CourseLink.objects.filter(pk=link.pk).update(scores_due_at=now + max(SOONEST, pause))
        if time.monotonic() > turn_ends:
            return


class LmsScorer(Scorer):
    """Missed work goes as the 0 that it counts for, once the others' scores are out."""

    def scores(self, student_ids: Collection[int]) -> dict[int, list[Score]]:
        is_out = [
            not isinstance(work, Quiz) or releasing.due(work, self.now)[0]
            for work in self.assignments
        ]
        return {
            student: [
                replace(score, marks=Fraction(), released=released) if score.is_missed else score
                for score, released in zip(row, is_out, strict=True)
            ]
            for student, row in super().scores(student_ids).items()
        }


def lines_to_send(course: Course) -> QuerySet[RosterLine]:
    """Those that the LMS lists, each held by an account that is known to be its student's."""
    held = course.roster_lines.filter(place__in=on_record(course.memberships.all()))
    sure = held.exclude(proof=Proof.ADDRESS_ONLY).exclude(pk__in=not_joined(course))
    return sure.exclude(lms_id="")


def queue_changes(link: CourseLink, now: datetime) -> None:
    columns = list(link.columns.select_related("quiz", "homework"))
    if not columns:
        return
    work = list(dict.fromkeys(column.assignment for column in columns))
    scorer, places = LmsScorer(link.course, work, now), [work.index(c.assignment) for c in columns]
    holders = lines_to_send(link.course)
    for batch in batched(list(holders.values_list("pk", "place__user")), STUDENTS_A_QUERY):
        scores = scorer.scores([student for _, student in batch])
        queued = _queued(SentScore.objects.filter(column__link=link, line__in=dict(batch)))
        changed = [
            SentScore(
                column=column, line_id=line, marks=s.marks, out_of=s.out_of, finished=s.counts
            )
            for line, student in batch
            for column, place in zip(columns, places, strict=True)
            if _is_news(s := scores[student][place], queued.get((column.pk, line)))
        ]
        for some in batched(changed, SCORES_A_WRITE):
            _queue(link, some, now)


def _queued(rows: QuerySet[SentScore]) -> dict[tuple[int, int], tuple[object, ...]]:
    """Marks stay as text: making fractions of them would take most of the time."""
    marks = (Cast(name, TextField()) for name in ("marks", "out_of"))
    return {row[:2]: row[2:] for row in rows.values_list("column", "line", *marks, "finished")}


def _is_news(score: Score, queued: tuple[object, ...] | None) -> bool:
    """With no marks, only an earlier score needs taking back, as when more time is given."""
    if score.marks is None:
        return queued is not None and queued[0] is not None
    return score.released and queued != (str(score.marks), str(score.out_of), score.counts)


@transaction.atomic
def _queue(link: CourseLink, changed: Sequence[SentScore], now: datetime) -> None:
    SentScore.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["column", "line"],
        update_fields=["marks", "out_of", "finished", "arrived_at"],
    )
    SCORES.queue_for(link.platform.destination, [each.key for each in changed], now)


def send_again(column: Column, now: datetime, line_id: int | None = None) -> int:
    """One student's score, or everyone's. Returns how many that is."""
    queue_changes(column.link, now)
    chosen = column.scores.all() if line_id is None else column.scores.filter(line=line_id)
    with transaction.atomic():
        keys = [each.key for each in chosen]
        chosen.update(arrived_at=None)
        SCORES.queue_for(column.link.platform.destination, keys, now)
        end_rest(column.link.platform.destination)
    return len(keys)


def _deliver(message: Message, now: datetime) -> None:
    from quizbank.lti import services

    column_id, line_id = map(int, message.about.split(":"))
    stored = SentScore.objects.filter(column=column_id, line=line_id)
    score = stored.select_related("line", "column__link__platform").first()
    if score is None or not score.line.lms_id:
        raise Unwanted
    body: dict[str, object] = {
        "userId": score.line.lms_id,
        "timestamp": now.isoformat(timespec="milliseconds"),
        "activityProgress": "Completed" if score.finished else "InProgress",
        "gradingProgress": "NotReady" if score.marks is None else "FullyGraded",
    }
    if score.marks is not None and score.out_of:  # LTI has no negative scores
        given = max(score.marks, Fraction())
        body |= {"scoreGiven": float(given), "scoreMaximum": float(score.out_of)}
    parts = urlsplit(score.column.url)
    url = parts._replace(path=parts.path.rstrip("/") + "/scores").geturl()
    services.post(score.column.link.platform, url, SCORE_SCOPE, _SCORE, body)
    same = {"marks": score.marks, "out_of": score.out_of, "finished": score.finished}
    stored.filter(**same).update(arrived_at=now)


SCORES = Kind("lms-score", "Scores for an LMS", lambda _: nullcontext(_deliver))
