import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from quizbank.site import checkpoints, environment

MEGABYTE = 2**20

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A cursor on a new database with the real settings, in a folder with an awkward name."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    folder = tmp_path / "100% mine?"
    folder.mkdir()
    settings = connection.settings_dict | environment.database(folder)
    with closing(DatabaseWrapper(settings, "scratch")) as opened, opened.cursor() as cursor:
        cursor.execute("CREATE TABLE filler (bytes)")
        yield cursor


def file_of(site):
    return site.db.settings_dict["NAME"]


def write(site, megabytes):
    site.execute("INSERT INTO filler VALUES (zeroblob(%s))", [megabytes * MEGABYTE])


def test_a_commit_never_starts_a_checkpoint(site, monkeypatch):
    monkeypatch.setattr(checkpoints, "checkpoint", lambda database: None)
    write(site, 9)
    assert file_of(site).stat().st_size < MEGABYTE


def test_a_checkpoint_waits_until_nobody_is_writing(site):
    write(site, 2)
    with closing(sqlite3.connect(file_of(site))) as writer, ThreadPoolExecutor() as threads:
        writer.execute("BEGIN IMMEDIATE")
        moving = threads.submit(checkpoints.checkpoint, file_of(site))
        wait([moving], timeout=0.3)
        size_meanwhile = file_of(site).stat().st_size
        writer.commit()
        moving.result()
    assert size_meanwhile < MEGABYTE
    assert file_of(site).stat().st_size > 2 * MEGABYTE


def test_a_long_log_is_moved_and_then_reused_with_no_request_or_command(site):
    log = file_of(site).with_name(file_of(site).name + "-wal")
    for total in (9, 18):
        write(site, 9)
        give_up = time.monotonic() + 20
        while file_of(site).stat().st_size < total * MEGABYTE:
            assert time.monotonic() < give_up
            time.sleep(0.05)
    assert log.stat().st_size < 10 * MEGABYTE
    assert site.execute("SELECT sum(length(bytes)) FROM filler").fetchone() == (18 * MEGABYTE,)
