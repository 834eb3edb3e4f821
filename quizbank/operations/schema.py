"""Making the database's tables, and bringing them up to this release."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # its app and its name


def migrate() -> None:
    if connection.introspection.table_names():
        refuse_newer(MigrationRecorder(connection).applied_migrations())
        call_command("migrate", verbosity=0)
    else:
        _create_tables()


def _create_tables() -> None:
    """Straight from the models: replaying every migration takes ten times as long."""
    record: Any = MigrationRecorder.Migration
    with connection.schema_editor() as editor:
        for model in (record, *apps.get_models()):
            editor.create_model(model)
        record.objects.bulk_create(record(app=app, name=name) for app, name in known_migrations())
    emit_post_migrate_signal(0, False, connection.alias)


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def refuse_newer(applied: Iterable[Migration]) -> None:
    if set(applied) - known_migrations():
        raise CommandError("That database is from a newer Quizbank. Upgrade this one first.")
