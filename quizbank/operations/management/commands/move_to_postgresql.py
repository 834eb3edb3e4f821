from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from quizbank.operations.backups import reading
from quizbank.operations.locks import site_stopped
from quizbank.site.data_folder import DATABASE


class Command(BaseCommand):
    help = "Copy a stopped SQLite site into the empty PostgreSQL database in DATABASE_URL."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = "a SQLite file or backup (default: the one in the data folder)"
        parser.add_argument("file", nargs="?", type=Path, help=which)

    def handle(self, *, file: Path | None, **_: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the empty PostgreSQL database to move to.")
        from quizbank.operations.moving import move  # psycopg is optional

        with site_stopped(), reading(file or settings.DATA_DIR / DATABASE) as source:
            count = move(source, self.stdout.write)
        self.stdout.write(f"Moved and verified {count:,} rows. Serve with this DATABASE_URL.")
