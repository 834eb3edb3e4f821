"""Saving: one read and one write of the attempt's row."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from quizbank.quizzes.interventions import accept_late_saves
from quizbank.quizzes.models import GRACE, Attempt, LateSave
from quizbank.quizzes.sheet import Change, merged, moment_of, stamp_of
from quizbank.site.refusal import Refused

MOST_LATE_SAVES = 1500  # for one attempt: more than the parts of the longest quiz
CLOCK_SLACK = timedelta(seconds=5)  # how far one server's clock may be ahead of another's


class AheadOfTheClock(Exception):
    """A stamp from the future would outrank answers not yet given. Stamp it again and resend."""


def save(attempt: Attempt, changes: Sequence[Change], now: datetime, submit: bool = False) -> None:
    """Commit these changes, to the sheet or else as late saves, and bring `attempt` up to date."""
    if not all(change.fits(attempt.sheet) for change in changes):
        raise Refused("This attempt has no such question or part.")
    if any(change.latest_stamp > stamp_of(now + CLOCK_SLACK) for change in changes):
        raise AheadOfTheClock
    while attempt.is_running(now):
        sheet = merged(attempt.sheet, changes)
        ending = {"ended_at": min(now, attempt.deadline or now), "submitted": True}
        if sheet == attempt.sheet and not submit:
            return
        if attempt.claim(sheet=sheet, **(ending if submit else {})):
            return
        attempt.refresh_from_db()
    if not changes:
        return
    _keep_apart(attempt, changes, now)
    if not attempt.submitted and attempt.deadline and now <= attempt.deadline + GRACE:
        # It arrived in time, and the attempt was graded while it waited for its turn.
        in_time = attempt.late_saves.filter(received_at=now).values_list("pk", flat=True)
        accept_late_saves(attempt, now, only=list(in_time))


def _keep_apart(attempt: Attempt, changes: Sequence[Change], now: datetime) -> None:
    # Going back to the graded answer is news only after a late save has left it.
    changed_late = set(attempt.late_saves.values_list("position", "part"))
    late = [
        LateSave(
            attempt=attempt,
            position=change.position,
            part=part,
            typed=typed,
            made_at=moment_of(stamp),
            seconds=change.seconds,
            received_at=now,
        )
        for change in changes
        for part, (typed, stamp) in change.answers.items()
        for held, held_stamp in [attempt.sheet[change.position]["answers"][part]]
        if stamp > held_stamp and (typed != held or (change.position, part) in changed_late)
    ]
    if late and attempt.late_saves.count() + len(late) > MOST_LATE_SAVES:
        raise Refused("This attempt has ended, and holds as many late answers as it can.")
    LateSave.objects.bulk_create(late, ignore_conflicts=True)
