import subprocess
import sys
import threading
import time

import pytest
from django.core.management import CommandError, call_command

from benchmarks.harness import ROOT
from quizbank.site import periodic
from quizbank.site.costs import Cost
from quizbank.site.lanes import Lanes


@pytest.fixture(autouse=True)
def _no_jobs(monkeypatch):
    monkeypatch.setattr(periodic, "jobs", [])
    monkeypatch.setattr(periodic, "close_old_connections", lambda: None)


def fail():
    raise OSError("the disk is full")


def test_a_job_that_fails_comes_round_again_and_stops_no_other(caplog):
    done = []
    periodic.schedule(fail, seconds=0)
    periodic.schedule(lambda: done.append(1), seconds=0)
    for _ in range(4):
        periodic.run_next(periodic.jobs)
    assert (len(done), caplog.text.count("will be tried again")) == (2, 2)


def test_idle_work_goes_on_at_once_while_more_remains():
    periodic.schedule(iter([True, False]).__next__, seconds=3600, when_idle=True)
    [job] = periodic.jobs
    job.due = 0
    periodic.run_next([job])
    assert job.due <= time.monotonic()
    periodic.run_next([job])
    assert job.due > time.monotonic() + 3000


def test_idle_work_waits_for_requests_but_not_for_a_long_download():
    lanes, answered, downloaded, worked = Lanes(), *(threading.Event() for _ in range(3))
    lanes.queue(Cost.SLOW, lambda: downloaded.wait(30))
    lanes.queue(Cost.PAGE, lambda: answered.wait(30))
    periodic.schedule(worked.set, seconds=0, when_idle=True)
    threading.Thread(target=periodic.run_next, args=[periodic.jobs]).start()
    assert not worked.wait(0.05)
    answered.set()
    assert worked.wait(20)
    downloaded.set()


def test_the_command_runs_every_job_to_its_end_and_reports_a_failure():
    pieces = [False, True, True]
    periodic.schedule(fail, seconds=3600)
    periodic.schedule(pieces.pop, seconds=3600, when_idle=True)
    with pytest.raises(CommandError, match="fail failed: the disk is full"):
        call_command("run_periodic")
    assert not pieces


@pytest.mark.own_site
def test_any_wsgi_server_runs_the_jobs_with_no_request_at_all(tmp_path):
    script = """
import threading
from quizbank.site import periodic
ran = threading.Event()
periodic.schedule(ran.set, seconds=0)
import quizbank.wsgi
assert ran.wait(60)
"""
    env = {"QUIZBANK_DATA_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=env, check=True)
