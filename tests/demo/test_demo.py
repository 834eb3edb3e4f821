import io
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from benchmarks.harness import Server
from grading.mastery import Learner
from quizbank.answers.mastery import history_of, replay
from quizbank.answers.models import Answer, Mastery
from quizbank.courses.roster import sections
from quizbank.demo.term import simulate_term
from quizbank.homework.models import Solved
from quizbank.quizzes.models import Attempt


def test_the_demo_ignores_the_real_sites_settings(tmp_path):
    real = {
        "DJANGO_SETTINGS_MODULE": "quizbank.demo.settings",
        "PYTHONPATH": settings.ASSETS_DIR,
        "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3",
        "QUIZBANK_DATA_DIR": tmp_path / "real",
        "EMAIL_URL": "consolemail://",
    }
    show = "from django.conf import settings as s\n"
    show += "print(s.DATABASES['default']['NAME'], s.EMAIL_ENABLED)"
    said = subprocess.check_output([sys.executable, "-c", show], env=real, cwd=tmp_path, text=True)
    assert said == f"{tmp_path}/demo-data/quizbank.sqlite3 False\n"
    assert [each.name for each in tmp_path.iterdir()] == ["demo-data"]


@pytest.mark.own_site
def test_the_demos_server_holds_its_database(tmp_path):
    """Whoever closes a database that nobody has locked deletes its log."""
    start = f"""
import os, sys
from django.db import connection
from quizbank.demo import __main__ as demo
os.chdir({str(tmp_path)!r})
sys.argv.remove("serve")
def populate():
    from quizbank.operations.schema import migrate
    migrate()
    connection.cursor().execute("CREATE TABLE simulated (x)")
demo._populate = populate
demo.main()
"""
    with Server([sys.executable, "-c", start], env={"PYTHONPATH": str(settings.ASSETS_DIR)}):
        with closing(sqlite3.connect(tmp_path / "demo-data/quizbank.sqlite3")) as command:
            command.execute("SELECT * FROM simulated")
        assert (tmp_path / "demo-data/quizbank.sqlite3-wal").exists()


def test_the_simulated_log_is_one_that_the_product_could_have_written(instructor, small_bank):
    course = simulate_term(instructor, 12, 900, timezone.now(), Random(3), a_pool=1, homeworks=4)
    assert Answer.objects.filter(variant__series=None).count() == 900
    assert list(course.homework.values_list("title", flat=True))[:2] == ["Homework 1", "Homework 2"]
    assert (sections(course), course.schedule.count()) == (["A", "B", "C"], 3)
    earned = list(Solved.objects.order_by("pk").values_list("places", flat=True))
    assert any(earned)
    for mastery in Mastery.objects.all()[:3]:
        assert replay(history_of(mastery.student_id)) == Learner.load(mastery.state)
    scores = dict(Attempt.objects.values_list("pk", "score"))
    said = io.StringIO()
    call_command("rebuild", stdout=said)
    assert "marks changed: 0." in said.getvalue()
    assert dict(Attempt.objects.values_list("pk", "score")) == scores
    assert list(Solved.objects.order_by("pk").values_list("places", flat=True)) == earned
