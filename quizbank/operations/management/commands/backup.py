from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import timezone

from quizbank.operations.backups import STAMP, back_up, site_file


class Command(BaseCommand):
    help = "Copy a SQLite site into one new file, and print its name. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = "a new file, or a folder (default: backups, in the data folder)"
        parser.add_argument("target", nargs="?", type=Path, help=where)

    def handle(self, *, target: Path | None, **_: Any) -> None:
        site = site_file()
        if target is None:
            target = settings.DATA_DIR / "backups"
            target.mkdir(mode=0o700, exist_ok=True)
        if target.is_dir():
            target /= f"quizbank-{timezone.now():{STAMP}}.sqlite3"
        back_up(site, target)
        self.stdout.write(str(target))
