"""What a file does to a course's roster: it adds and corrects lines, and invites the new ones.

An import enrols nobody, and what it reports depends only on what the course's instructors can
already see. The preview and the import are the same comparison, made twice.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction

from quizbank.accounts.search import folded
from quizbank.courses import matching
from quizbank.courses.models import Course, Membership, RosterLine
from quizbank.courses.roster import sections
from quizbank.courses.signals import places_changed
from quizbank.rosters.mailing import mail_links
from quizbank.rosters.roster import DETAILS, STUDENTS, Roster, RosterError, RosterRow, RowState

MOST_LINES = 20_000  # in one course


@dataclass(frozen=True, slots=True)
class ImportCounts:
    invited: int
    saved: int  # other lines that were added or changed


def compare(roster: Roster, course: Course, now: datetime) -> Roster:
    """The roster, with what would happen to each of its students."""
    rows = roster.having(RowState.NEW)
    compared = iter(row for row, _ in _Comparison(course, rows, now).results())
    every = [next(compared) if row.outcome == RowState.NEW else row for row in roster.rows]
    return replace(roster, rows=every)


@transaction.atomic
def import_rows(
    course: Course, rows: Sequence[RosterRow], site_url: str, now: datetime
) -> ImportCounts:
    """An empty cell leaves what the line had, and a line that the file lacks stays."""
    matching.lock(course)  # so a form that is sent twice counts its invitations once
    new: list[RosterLine] = []
    changed: list[RosterLine] = []
    to_mail = []
    for row, line in _Comparison(course, rows, now).results():
        if row.outcome not in STUDENTS or row.outcome == RowState.LISTED:
            continue
        (changed if line.pk else new).append(line)
        for field in DETAILS:
            setattr(line, field, getattr(row, field) or getattr(line, field))
        if row.outcome == RowState.NEW:
            line.make_link(site_url, now)
            to_mail.append(line)
    if course.roster_lines.count() + len(new) > MOST_LINES:
        raise RosterError(f"A course's roster may have at most {MOST_LINES:,} lines.")
    link = ["invitation", "token", "site_url", "expires_at"]
    RosterLine.objects.save_all(changed, [*DETAILS, *link])
    RosterLine.objects.bulk_create(new, batch_size=500)
    matching.match_proved(course, now)
    places_changed.send(course, now=now)
    mail_links(to_mail, now)
    return ImportCounts(len(to_mail), len(new) + len(changed) - len(to_mail))


class _Comparison:
    def __init__(self, course: Course, rows: Sequence[RosterRow], now: datetime) -> None:
        self.course, self.rows, self.now = course, rows, now
        lines = list(course.roster_lines.listed().select_related("place__user"))
        self.lines = {line.email: line for line in lines}
        self.holding = {line.place_id for line in lines}
        self.places = {p.user.email: p for p in course.memberships.select_related("user")}
        self.sections = {section.casefold(): section for section in sections(course)}
        in_file = {row.email for row in rows}
        self.others = {line.pk: line for line in lines if line.email not in in_file}
        self.by_number = {line.roll_number: line for line in self.others.values()}
        self.by_holder = {o.place.user.email: o for o in self.others.values() if o.place}

    def results(self) -> Iterable[tuple[RosterRow, RosterLine]]:
        for row in self.rows:
            row = replace(
                row, section=self.sections.setdefault(row.section.casefold(), row.section)
            )
            line = self.lines.get(row.email) or self._under_another_address(row)
            row = self._listed(row, line) if line else self._new(row, self.places.get(row.email))
            holder = self.by_number.get(row.roll_number) if row.roll_number else None
            if holder and holder.pk in self.others:
                row = row.remarking(f"An earlier roster gave {holder.email} the same roll number.")
            yield row, line or RosterLine(course=self.course)

    def _under_another_address(self, row: RosterRow) -> RosterLine | None:
        """A line that the file no longer lists, if two of its facts say that it is this row's.

        One is too few: a link may be passed to a friend, and two sections may each count from 1.
        """
        for line in filter(
            None, [self.by_holder.get(row.email), self.by_number.get(row.roll_number)]
        ):
            agreeing = [
                line.place and line.place.user.email == row.email,
                row.roll_number and row.roll_number == line.roll_number,
                row.name and folded(row.name) == folded(line.name),
            ]
            if sum(map(bool, agreeing)) > 1 and line.pk in self.others:
                return self.others.pop(line.pk)
        return None

    def _listed(self, row: RosterRow, line: RosterLine) -> RosterRow:
        outcome = RowState.LISTED
        for field, word in DETAILS.items():
            earlier = getattr(line, field)
            if getattr(row, field) not in ("", earlier):
                outcome = RowState.CHANGED
                row = row.remarking(f"This {word} replaces {earlier}.") if earlier else row
        if line.place is None and line.email != row.email:
            return replace(row, outcome=RowState.NEW)  # the old link went to the wrong address
        if line.place is None and line.invitation:
            row = row.remarking(f"Their link is {line.link_state(self.now)}.")
        return replace(row, outcome=outcome)

    def _new(self, row: RosterRow, place: Membership | None) -> RosterRow:
        if place is None or place.pk in self.holding:
            return row
        if place.is_staff and not place.removed_at:
            return replace(row, outcome=RowState.SKIPPED).remarking("They teach this course.")
        where = "was in the course, and is now out" if place.removed_at else "is in the course"
        if place.user.email_proved and not place.is_staff:
            return replace(row, outcome=RowState.ENROLLED).remarking(f"Their account {where}.")
        return row.remarking(f"An account with this address {where}, but has not proved it.")
