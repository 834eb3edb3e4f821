import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from quizbank.accounts.management.lookup import account_for
from quizbank.accounts.models import User
from quizbank.bank.models import Topic
from quizbank.lms_files.incoming.files import MAX_BYTES, Converted, Skipped, read_moodle
from quizbank.lms_files.incoming.storing import ids_in_use, store
from quizbank.site.refusal import Refused


class Command(BaseCommand):
    help = "Make drafts of the questions in a Moodle XML file."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--topic", required=True, metavar="SLUG", help="of every draft")
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--owner", metavar="EMAIL", help="the instructor who gets the drafts")
        what.add_argument("--dry-run", action="store_true", help="change nothing")
        parser.add_argument("--json", action="store_true", help="print a JSON list, with the YAML")

    def handle(self, *, file: Path, topic: str, **options: Any) -> None:
        owner = None if options["dry_run"] else _instructor(options["owner"])
        if owner and not Topic.objects.filter(slug=topic).exists():
            raise CommandError(f"There is no topic {topic}. The bank's Topics page lists them.")
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
            reading = read_moodle(data, topic, ids_in_use(owner) if owner else ())
            if owner:
                new, earlier = store(reading, owner)
                self.stderr.write(f"New drafts: {len(new)}. Here already: {len(earlier)}.", str)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        entries = list(map(_entry, reading.questions))
        if options["json"]:
            self.stdout.write(json.dumps(entries, indent=2))
            return
        for entry in entries:
            fate = f"skipped. {entry['skipped']}" if entry["skipped"] else "read"
            self.stdout.write("\n  ".join([f"{entry['name']}: {fate}", *entry["changes"]]))


def _instructor(email: str) -> User:
    user = account_for(email)
    if not user.can_teach:
        raise CommandError(f"{user.email} is not an instructor. See `quizbank help set_role`.")
    return user


def _entry(question: Converted | Skipped) -> dict[str, Any]:
    if isinstance(question, Skipped):
        return {"name": question.name, "source": None, "skipped": question.reason, "changes": []}
    changes = [*question.losses, *(f"To mend: {fault}" for fault in question.faults)]
    return {"name": question.name, "source": question.source, "skipped": None, "changes": changes}
