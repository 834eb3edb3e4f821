import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.utils import timezone

from quizbank.courses.models import Course, Membership
from quizbank.operations.backups import restore
from tests.operations.contents import contents, contents_seen_by
from tests.operations.faults import full_disk
from tests.operations.used_site import use_fully

pytestmark = [pytest.mark.own_site, pytest.mark.django_db(transaction=True)]


def back_up(*target):
    call_command("backup", *target, stdout=(said := StringIO()))
    return Path(said.getvalue().strip())


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def keep_making_courses(instructor, wrote, stop):
    """Each in one transaction with its instructor, so that a torn copy would show."""
    with closing(connection):
        while not stop.is_set():
            with transaction.atomic():
                course = Course.objects.create(name="Under way")
                Membership.objects.create(course=course, user=instructor, role="instructor")
            wrote.set()


def test_a_backup_taken_under_writes_restores_every_table(site, instructor, quizbank, tmp_path):
    use_fully(instructor)
    wrote, stop = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_making_courses, instructor, wrote, stop)
        try:
            assert wrote.wait(30)
            before = Course.objects.latest("pk").pk
            backup = back_up(tmp_path)
            wrote.clear()
            assert wrote.wait(30)
        finally:
            stop.set()
    writer.result()
    assert list(tmp_path.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0

    quizbank("restore", backup)

    [[last]] = run_sql(backup, "SELECT max(id) FROM courses_course")
    assert last >= before
    Course.objects.filter(pk__gt=last).delete()  # the site as it was at that moment
    expected = contents()
    assert all(count for count, _ in expected.values())
    assert contents_seen_by(quizbank) == expected


def test_a_backup_never_replaces_a_file(tmp_path):
    (tmp_path / "old").write_text("last week")
    with pytest.raises(CommandError, match="exists already"):
        back_up(tmp_path / "old")
    assert (tmp_path / "old").read_text() == "last week"


def test_a_backup_that_runs_out_of_room_leaves_nothing_behind(tmp_path):
    with pytest.raises(CommandError, match="No copy could be made"), full_disk(after=100_000):
        back_up(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_log_left_by_a_crash_is_set_aside_and_not_replayed(course, tmp_path):
    backup, site = back_up(tmp_path / "backup"), tmp_path / "site"
    running = shutil.copy(backup, tmp_path / "running")
    with closing(sqlite3.connect(running, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("UPDATE courses_course SET name = 'Renamed'")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{running}{ending}", f"{site}{ending}")

    aside = restore(backup, site, timezone.now())

    assert run_sql(site, "SELECT name FROM courses_course") == [("Machine Learning",)]
    assert run_sql(aside / "site", "SELECT name FROM courses_course") == [("Renamed",)]


def wipe_a_table(file):
    [[page]] = run_sql(file, "SELECT rootpage FROM sqlite_master WHERE name = 'answers_answer'")
    [[size]] = run_sql(file, "PRAGMA page_size")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


NEWER = "INSERT INTO django_migrations VALUES (NULL, 'bank', '9999_later', '2030-01-01')"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "There is no database"),
        (lambda file: file.write_text("a shopping list"), "Cannot read"),
        (lambda file: file.write_bytes(file.read_bytes()[:100_000]), "malformed"),
        (wipe_a_table, "malformed|damaged"),
        (lambda file: run_sql(file, "DELETE FROM django_migrations"), "not a Quizbank database"),
        (lambda file: run_sql(file, NEWER), "newer Quizbank"),
    ],
)
def test_an_unfit_backup_leaves_the_site_as_it_is(spoil, message, tmp_path):
    backup, site = back_up(tmp_path / "backup"), tmp_path / "site"
    site.write_text("the site")
    spoil(backup)
    with pytest.raises(CommandError, match=message):
        restore(backup, site, timezone.now())
    assert site.read_text() == "the site"
    assert set(tmp_path.iterdir()) <= {backup, site}
