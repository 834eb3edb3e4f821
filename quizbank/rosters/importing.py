"""What a roster does to a course: it makes invitations and records roll numbers and names.

Addresses are not verified, so an import never looks at the site's accounts. It enrols nobody,
and what it reports depends only on what the course's instructors can already see.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from django.db import transaction

from quizbank.courses.models import Course
from quizbank.rosters import lines
from quizbank.rosters.mailing import INVITATION_MAIL
from quizbank.rosters.models import LIFETIME, Invitation
from quizbank.rosters.roster import Outcome, Roster, RosterError, Row

MOST_INVITATIONS = 20_000  # in one course


def compare(roster: Roster, course: Course, now: datetime) -> Roster:
    """The roster, less those whom the course already has, who are marked as such."""
    known: dict[str, tuple[Outcome, str]] = {}
    for email, removed_at in course.memberships.values_list("user__email", "removed_at"):
        where = "was in the course, and is now out" if removed_at else "is in the course"
        known[email] = Outcome.ENROLLED, f"An account with this address {where}."
    for invitation in course.invitations.only(
        "course", "email", "expires_at", "revoked", "taken_by"
    ):
        known[invitation.email] = Outcome.INVITED, f"Their link is {invitation.state(now)}."
    numbers = lines.recorded(course, "number")
    listed = {row.email for row in roster.having(Outcome.NEW)}
    took = _lines_taken(course, roster, numbers)
    theirs = {took.get(email, email) for email in listed}
    holders = {number: email for email, number in numbers.items() if email not in theirs}

    def compared(row: Row) -> Row:
        if row.outcome != Outcome.NEW:
            return row
        if row.email in known:
            outcome, reason = known[row.email]
            row = replace(row, outcome=outcome).remarking(reason)
        if row.email in took:
            row = replace(row, line=took[row.email])
            row = row.remarking(f"It took the link sent to {row.line}.")
        earlier = numbers.get(row.line or row.email)
        if row.roll_number and earlier not in (None, row.roll_number):
            row = row.remarking(f"This roll number replaces {earlier}.")
        if holder := holders.get(row.roll_number):
            row = row.remarking(f"An earlier roster gave {holder} the same roll number.")
        return row

    return replace(roster, rows=[compared(row) for row in roster.rows])


def _lines_taken(course: Course, roster: Roster, numbers: Mapping[str, str]) -> dict[str, str]:
    """By a corrected address: the one, no longer listed, whose invitation that account took.

    A link may have been passed to a friend, so the name or the roll number must agree.
    """
    rows = {row.email: row for row in roster.having(Outcome.NEW)}
    invitations = list(course.invitations.values_list("taken_by__email", "email", "name"))
    invited, names = {sent for _, sent, _ in invitations}, lines.recorded(course, "name")
    return {
        own: sent
        for own, sent, name in invitations
        if own not in invited and sent not in rows and (row := rows.get(own))
        if row.roll_number == numbers.get(sent) or (row.name and row.name == names.get(sent, name))
    }


def new_roll_numbers(roster: Roster, course: Course) -> list[tuple[str, str]]:
    """A roster with no number for someone leaves theirs as it is."""
    known = lines.recorded(course, "number")
    return [(email, number) for email, number in roster.roll_numbers if known.get(email) != number]


def new_names(roster: Roster, course: Course) -> list[tuple[str, str]]:
    """Of those who get no new invitation to hold their name."""
    known = dict(course.invitations.values_list("email", "name")) | lines.recorded(course, "name")
    rows = roster.having(Outcome.ENROLLED, Outcome.INVITED)
    named = ((row.line or row.email, row.name) for row in rows if row.name)
    return [(email, name) for email, name in named if known.get(email) != name]


def invite(
    course: Course,
    people: Iterable[tuple[str, str]],
    site_url: str,
    now: datetime,
    numbers: Iterable[tuple[str, str]] = (),
    names: Iterable[tuple[str, str]] = (),
) -> int:
    """Invite each (address, name) that has no invitation yet. Returns how many that was.

    `numbers` are the (address, roll number) to record with them, and `names` the (address, name)
    of those who need no invitation.
    """
    shared = {"site_url": site_url, "expires_at": now + LIFETIME}
    wanted = [
        Invitation(course=course, email=email, name=name, **shared)
        for email, name in dict(people).items()
    ]
    with transaction.atomic():
        # The lock makes a form that is sent twice count its invitations once.
        Course.objects.select_for_update(no_key=True).get(pk=course.pk)
        invited = set(course.invitations.values_list("email", flat=True))
        new = [invitation for invitation in wanted if invitation.email not in invited]
        if len(invited) + len(new) > MOST_INVITATIONS:
            raise RosterError(f"A course may have at most {MOST_INVITATIONS:,} invitations.")
        Invitation.objects.bulk_create(new, batch_size=1000)
        INVITATION_MAIL.queue([invitation.token for invitation in new], now)
        lines.record(course, "number", numbers)
        lines.record(course, "name", names)
    return len(new)
