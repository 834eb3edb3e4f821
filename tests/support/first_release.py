"""A small site that the first release wrote, and the same site after today's migrations.

first_release.jsonl holds every row, as Django's serialiser gave it. One course has an Instructor
and three students (Student, Classmate, Latecomer), and its quizzes are named for what befell them.
There are also practice questions, a report, a printed set, a draft and an invitation.
"""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core import serializers
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from quizbank.operations.schema import migrate

ROWS = [
    json.loads(line)
    for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()
]
APPS = [
    *("accounts", "answers", "bank", "courses", "dashboards"),
    *("exchange", "operations", "question_exchange", "quizzes", "regrading"),
]


def stored(model):
    """By id, the fields that the first release stored for a model such as "quizzes.attempt"."""
    return {row["pk"]: row["fields"] for row in ROWS if row["model"] == model}


@pytest.fixture
def upgraded(upgrade, db):
    """The database holds the upgraded site. Use it in place of the usual cast, not beside it."""
    with transaction.atomic():
        for row in serializers.deserialize("python", upgrade.rows):
            row.save()
    _reset_sequences(apps.get_models())


@pytest.fixture(scope="session")
def upgrade(django_db_setup, django_db_blocker):
    """What the migrations make. They run once, on the test database, which is then made anew."""
    with django_db_blocker.unblock():
        _drop_every_table()
        executor = MigrationExecutor(connection)
        firsts = [key for key in executor.loader.graph.nodes if key[1] == "0001_initial"]
        _load(executor.migrate([key for key in firsts if key[0] in APPS]).apps)
        migrate()
        ours = [model for model in apps.get_models() if model.__module__.startswith("quizbank.")]
        rows = [row for m in ours for row in serializers.serialize("python", m._base_manager.all())]
        made = SimpleNamespace(rows=rows, schema=schema())
        _drop_every_table()
        migrate()
    return made


def schema():
    """Each table's columns, constraints and indexes, and the migrations that it records."""
    found = {"applied": set(MigrationRecorder(connection).applied_migrations())}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            columns = connection.introspection.get_table_description(cursor, table)
            rules = connection.introspection.get_constraints(cursor, table).values()
            found[table] = sorted(map(repr, columns)), sorted(map(repr, rules))
    del found["auth_group_permissions"]  # unused, and Django's migration gives it a wider id
    return found


def _drop_every_table():
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


@transaction.atomic
def _load(old_apps):
    for row in ROWS:
        model, values = old_apps.get_model(row["model"]), row["fields"]
        fields = [field for field in model._meta.concrete_fields if field.name in values]
        given = {field.attname: field.to_python(values[field.name]) for field in fields}
        made = model._base_manager.create(pk=row["pk"], **given)
        for field in model._meta.many_to_many:
            getattr(made, field.name).set(values[field.name])
    _reset_sequences(old_apps.get_models())


def _reset_sequences(models):
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)
