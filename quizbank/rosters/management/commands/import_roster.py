import json
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from quizbank.courses.models import Course
from quizbank.outbox.sending import send_due
from quizbank.rosters import importing
from quizbank.rosters.reading import read_file
from quizbank.rosters.roster import (
    DETAILS,
    MOST_BYTES,
    STUDENTS,
    Ambiguous,
    Choices,
    Roster,
    RosterError,
    RowState,
)

PRINTED = ["email", "name", "link"]  # without --json


class Command(BaseCommand):
    help = "Invite the students in a CSV, text or xlsx file to a course."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--course", type=int, metavar="ID", help="as in /courses/ID/")
        parser.add_argument("--dry-run", action="store_true", help="change nothing")
        parser.add_argument("--json", action="store_true", help="print a JSON list")
        parser.add_argument("--sheet", default="", help="the sheet to read, by name")
        parser.add_argument("--column", default="", help="of addresses, by heading or number")
        for option, what in ("name", "names"), ("roll", "roll numbers"), ("section", "sections"):
            parser.add_argument(f"--{option}-column", default="", help=f"of {what}, or none")
        parser.add_argument("--skip-faulty", action="store_true", help="leave out faulty rows")
        parser.add_argument("--port", type=int, default=8000, help="in links, if no QUIZBANK_URL")

    def handle(self, *, file: Path, dry_run: bool, **options: Any) -> None:
        if options["course"] is None and not dry_run:
            raise CommandError("Give --course ID to import, or --dry-run only to read the file.")
        course = None if options["course"] is None else _course(options["course"])
        read = _read(file, {field.name: options[field.name] for field in fields(Choices)})
        roster = importing.compare(read, course, timezone.now()) if course else read
        for remark in [*roster.notes, *(row for row in roster.rows if row.reason)]:
            self.stderr.write(str(remark), style_func=str)

        people = [{key: getattr(row, key) for key in DETAILS} for row in roster.having(*STUDENTS)]
        faults = 0 if options["skip_faulty"] else len(roster.having(RowState.FAULT))
        if course and not dry_run and not faults:
            site_url = settings.SITE_URL or f"http://127.0.0.1:{options['port']}"
            links = self._invite(course, read, site_url)
            people = [person | {"link": links.get(person["email"], "")} for person in people]
        if dry_run or not faults:
            lines = (
                "\t".join(person[key] for key in PRINTED if key in person) for person in people
            )
            self.stdout.write(json.dumps(people, indent=2) if options["json"] else "\n".join(lines))
        if faults:
            raise CommandError(
                f"{faults} of the rows cannot be used, and nothing was changed. "
                "Mend them, or leave them out with --skip-faulty."
            )

    def _invite(self, course: Course, roster: Roster, site_url: str) -> dict[str, str]:
        """Returns the unused links, by address."""
        now = timezone.now()
        try:
            done = importing.import_rows(course, roster.having(RowState.NEW), site_url, now)
        except RosterError as error:
            raise CommandError(error) from None
        self.stderr.write(f"New invitations to {course.name}: {done.invited}.", style_func=str)
        if settings.EMAIL_ENABLED:
            self.stderr.write(f"Mailed: {send_due()}.", style_func=str)
        return {each.email: each.link for each in course.roster_lines.open(now)}


def _course(course_id: int) -> Course:
    try:
        return Course.objects.get(pk=course_id)
    except Course.DoesNotExist:
        raise CommandError(f"There is no course {course_id}. See its page's address.") from None
    except DatabaseError as error:
        raise CommandError(f"The database is not ready: {error}. Run `quizbank serve`.") from None


def _read(path: Path, chosen: dict[str, str]) -> Roster:
    try:
        with path.open("rb") as file:
            return read_file(file.read(MOST_BYTES + 1), **chosen)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None
    except Ambiguous as error:
        choices = "".join(
            f"\n  --{error.option} {v!r}: {text}" for v, text in error.choices.items()
        )
        raise CommandError(f"{path}: {error}{choices}") from None
    except RosterError as error:
        raise CommandError(f"{path}: {error}") from None
