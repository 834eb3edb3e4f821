"""`quizbank import_templates`: publish a folder of template files for one instructor."""

import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizbank.accounts.management.lookup import account_for
from quizbank.authoring.files import from_folder
from quizbank.authoring.importing import ImportResult, import_files
from quizbank.authoring.publishing import PAST_ANSWERS, Audience, has_answers
from quizbank.site.refusal import Refused


class Command(BaseCommand):
    help = "Check every new or changed .yaml file in a folder, and publish them if all pass."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, metavar="FOLDER")
        parser.add_argument("--owner", required=True, metavar="EMAIL", help="an instructor")
        parser.add_argument("--shared", action="store_true", help="share the new templates")
        parser.add_argument(
            "--quiz-only", action="store_true", help="keep the new templates out of practice"
        )

    def handle(self, *, folder: Path, owner: str, shared: bool, quiz_only: bool, **_: Any) -> None:
        instructor = account_for(owner)
        if not instructor.can_teach:
            raise CommandError(f"{owner} is not an instructor. Change that with `set_role`.")
        if not folder.is_dir():
            raise CommandError(f"{folder} is not a folder.")
        try:
            bundle = from_folder(folder)
            for name in bundle.ignored:
                self._note(f"ignoring {name}: not a .yaml file")
            outcome = import_files(
                bundle.files,
                instructor,
                audience=Audience(shared, quiz_only),
                may_update=True,
                progress=self._note,
            )
        except (Refused, OSError) as error:
            raise CommandError(f"Nothing was imported. {error}") from None
        self._report(outcome)

    def _report(self, outcome: ImportResult) -> None:
        for file in outcome.faulty:
            for fault in file.findings.faults:
                self.stdout.write(fault.in_file(file.name))
        if outcome.faulty:
            self._note("Nothing was imported.")
            sys.exit(1)
        for version in outcome.versions:
            note = f" {PAST_ANSWERS}" if has_answers(version.template_id) else ""
            self.stdout.write(f"{version.template.slug}: version {version.number}.{note}")
        self.stdout.write(f"{len(outcome.versions)} published, {outcome.unchanged} unchanged.")

    def _note(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)  # not in the colour of an error
