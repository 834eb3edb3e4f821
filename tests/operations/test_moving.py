import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.core.management import CommandError, call_command

from quizbank.courses.models import Course
from quizbank.operations.moving import MovedTable, verify
from tests.operations.contents import contents, contents_seen_by
from tests.operations.used_site import use_fully

pytestmark = pytest.mark.own_site


@pytest.mark.django_db(transaction=True)
def test_a_whole_site_moves_exactly_or_not_at_all(site, cluster, quizbank, data, tmp_path):
    use_fully(site.instructor)
    deleted_id = Course.objects.create(name="Deleted").pk
    Course.objects.filter(pk=deleted_id).delete()
    data.mkdir()
    call_command("backup", data / "quizbank.sqlite3")
    call_command("backup", tmp_path / "broken")
    with closing(sqlite3.connect(tmp_path / "broken")) as broken, broken:
        broken.execute("DELETE FROM bank_topic")
    there = {"DATABASE_URL": cluster.url}

    refusal = quizbank("move_to_postgresql", tmp_path / "broken", status=1, **there)
    assert "Nothing was moved" in refusal
    assert "Moved and verified" in quizbank("move_to_postgresql", **there)
    assert "is not empty" in quizbank("move_to_postgresql", status=1, **there)

    assert contents_seen_by(quizbank, **there) == contents()
    with psycopg.connect(cluster.url) as database:
        next_id = "SELECT nextval(pg_get_serial_sequence('courses_course', 'id'))"
        assert database.execute(next_id).fetchone() == (deleted_id + 1,)
        with pytest.raises(psycopg.errors.ForeignKeyViolation):
            database.execute("DELETE FROM bank_topic; SET CONSTRAINTS ALL IMMEDIATE")


def test_verifying_notices_the_least_difference(cluster):
    table = MovedTable(
        "t", "id", {"id": "int8", "at": "timestamptz", "data": "jsonb", "x": "float8"}
    )
    create = "CREATE TABLE t (id int8, at timestamptz, data jsonb, x float8)"
    fill = """INSERT INTO t VALUES (1, '2026-03-02 12:00:00.000001', '{"b": 1e22, "a": 1}', 0.5)"""
    differences = [
        "UPDATE t SET at = '2026-03-02 12:00:00'",
        """UPDATE t SET data = '{"b": 10000000000000000000001, "a": 1}'""",
        "UPDATE t SET x = 0.5000000000000001",
        "UPDATE t SET data = NULL",
        "DELETE FROM t",
        fill,
    ]
    with closing(sqlite3.connect(":memory:")) as source, psycopg.connect(cluster.url) as target:
        target.execute("SET TIME ZONE 'UTC'")
        for database in (source, target):
            database.execute(create)
            database.execute(fill)
        assert verify(table, source, target) == 1
        for difference in differences:
            with target.transaction(force_rollback=True):
                target.execute(difference)
                with pytest.raises(CommandError, match="of t changed"):
                    verify(table, source, target)
