"""Putting people on a course's roster, as an import does."""

import re

from django.utils import timezone

from quizbank.rosters import importing
from quizbank.rosters.roster import RosterRow, RowState


def put_on_roster(course, people, now=None, site_url=""):
    """Each is (address, name), with a roll number and a section if wanted. Gives their lines."""
    rows = [
        RosterRow(n, RowState.NEW, **dict(zip(["email", "name", "roll_number", "section"], each)))  # noqa: B905
        for n, each in enumerate(people, 1)
    ]
    importing.import_rows(course, rows, site_url, now or timezone.now())
    lines = {line.email: line for line in course.roster_lines.all()}
    return [lines.get(row.email) for row in rows]


def import_roster(client, course, **form):
    """Previews, and confirms if the preview has a button for that. Gives the preview."""
    page = client.post(f"/courses/{course.pk}/roster/", form).text
    if 'id="import"' in page:
        seal = re.search(r'name="people" value="([^"]+)"', page)[1]
        client.post(f"/courses/{course.pk}/roster/invite/", {"people": seal})
    return " ".join(page.split())
