from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from quizbank.operations.backups import restore, site_file
from quizbank.operations.locks import site_stopped


class Command(BaseCommand):
    help = "Put a backup in place of a stopped SQLite site's database, which is set aside."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("backup", type=Path)

    def handle(self, *, backup: Path, **_: Any) -> None:
        with site_stopped():
            aside = restore(backup, site_file(), timezone.now())
        self.stdout.write(f"Restored {backup}. You can start the site.")
        if aside:
            self.stdout.write(f"The database that it replaced is in {aside}")
