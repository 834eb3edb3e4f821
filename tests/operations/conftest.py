import os
import subprocess
import sys

import pytest
from django.db import connection

from benchmarks.harness import ROOT
from benchmarks.postgresql import PG_CTL, scratch_cluster
from tests.support.browser import require_program


def pytest_collection_modifyitems(items):
    """These choose their own databases, so the run on PostgreSQL would only repeat them."""
    if connection.vendor != "sqlite":
        items[:] = [item for item in items if not item.get_closest_marker("own_site")]


@pytest.fixture
def cluster():
    require_program(PG_CTL, "PostgreSQL")
    with scratch_cluster() as cluster:
        yield cluster


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The data folder of the servers and commands that a test starts, on the real settings."""
    for name in list(os.environ):
        if name.startswith("QUIZBANK_") or name in ("DATABASE_URL", "EMAIL_URL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    monkeypatch.setenv("QUIZBANK_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def quizbank(data):
    """Runs a command, with these settings. It must end with `status`; gives what it said."""

    def run(*arguments, status=0, **settings):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        env = os.environ | settings
        del env["DJANGO_ALLOW_ASYNC_UNSAFE"]  # only this process needs it, for Playwright
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run
