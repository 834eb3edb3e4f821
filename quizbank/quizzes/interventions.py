"""What an instructor can do to an attempt that has ended: reopen it, or take its late saves."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import IntegrityError

from quizbank.answers.log import LogUpdate
from quizbank.answers.rows import logged_rows
from quizbank.quizzes import deadlines, pausing
from quizbank.quizzes.models import Attempt, LateSave
from quizbank.quizzes.scoring import ScoreUpdate, score_all
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.sheet import Change, Sheet, merged, stamp_of, typed_in
from quizbank.site.refusal import Refused
from quizbank.site.sql.rows import holding


def reopen(attempt: Attempt, minutes: int, now: datetime, *, despite_results: bool = False) -> None:
    """Let the student go on from where they stopped, for `minutes` from now.

    Its results are withdrawn until it ends again. Late saves that were not dismissed go back into
    their boxes, since the student could now type them anyway.
    """
    try:
        with holding(attempt):
            if attempt.is_running(now):
                raise Refused("This attempt is still running. Extend it instead.")
            if attempt.released_at and not despite_results:
                raise Refused("The results are out, so the student may have seen them.")
            pause = now - (attempt.ended_at or attempt.deadline or now)
            late = list(attempt.late_saves.undecided())
            attempt.late_saves.filter(pk__in=[each.pk for each in late]).update(accepted_at=now)
            questions = questions_of(attempt)
            logged = logged_rows([question.variant_id for question in questions])
            unscored = score_all(attempt, questions, logged, ended=False)
            ScoreUpdate(
                unscored,
                sheet=merged(attempt.sheet, map(as_change, late)),
                released_sheet=_released_sheet(attempt, late),
                **deadlines.grant(now + timedelta(minutes=minutes)),
                seconds_paused=attempt.seconds_paused + pause.total_seconds(),
                ended_at=None,
                submitted=False,
                scores_released=False,
                solutions_released=False,
                awaits_mastery=False,
            ).write()
            LogUpdate([each.marked for each in unscored]).write()
            pausing.note_sitting(attempt.student_id)
    except IntegrityError:
        raise Refused("The student has another attempt at this quiz under way.") from None


def accept_late_saves(attempt: Attempt, now: datetime, only: Collection[int] | None = None) -> int:
    """Grade the waiting late saves, or `only` those with these ids. Returns how many there were.

    Of two saves of one part, the one made later stands.
    """
    with holding(attempt):
        waiting = attempt.late_saves.filter(accepted_at=None)
        late = list(waiting if only is None else waiting.filter(pk__in=only))
        sheet = merged(attempt.sheet, map(as_change, late))
        if list(map(typed_in, sheet)) != list(map(typed_in, attempt.sheet)):
            attempt.claim(sheet=sheet, released_sheet=_released_sheet(attempt, late), score=None)
        elif sheet != attempt.sheet:  # so that it overtakes an earlier save, accepted later
            attempt.claim(sheet=sheet)
        LateSave.objects.filter(pk__in=[each.pk for each in late]).update(
            accepted_at=now, dismissed=False
        )
    settle(attempt, now)
    return len(late)


def dismiss_late_saves(attempt: Attempt, only: Collection[int]) -> int:
    """Stop flagging the late saves with these ids. Returns how many there were."""
    return attempt.late_saves.undecided().filter(pk__in=only).update(dismissed=True)


def as_change(late: LateSave) -> Change:
    answers = {late.part: (late.typed, stamp_of(late.made_at))}
    return Change(position=late.position, answers=answers, seconds=late.seconds)


def _released_sheet(attempt: Attempt, late: Iterable[LateSave]) -> Sheet | None:
    """What the student had answered by the time that their score was first released."""
    if attempt.released_at is None:
        return None
    in_time = (as_change(each) for each in late if each.made_at <= attempt.released_at)
    return merged(attempt.released_sheet or attempt.sheet, in_time)
