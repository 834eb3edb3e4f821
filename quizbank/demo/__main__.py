"""Serve a simulated class from ./demo-data, which is made afresh on every run."""

import argparse
import fcntl
import os
import secrets
import sys
from pathlib import Path
from random import Random

import django
from django.conf import settings
from django.db import connection
from django.utils import timezone

from grading.mastery import standing

STUDENTS = 60
ANSWERS = 12_000
HOMEWORKS = 13


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", default="8000")
    port = parser.parse_args().port
    os.environ["DJANGO_SETTINGS_MODULE"] = "quizbank.demo.settings"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _claim(settings.DATA_DIR)
    django.setup()
    print("Simulating a term's work…", flush=True)
    _populate()
    connection.close()
    # A new process: the server forks, and SQLite's locks, which ours has used, do not cross a fork.
    os.execv(sys.executable, [sys.executable, "-m", "django", "serve", "--port", port])


def _claim(folder: Path) -> None:
    """Empty the database, unless a demo is using it. The server inherits the lock."""
    lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR)
    os.set_inheritable(lock, True)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit("A demo is already running from this folder. Stop it first.")
    for file in folder.glob("quizbank.sqlite3*"):
        file.unlink()


def _populate() -> None:
    from quizbank.accounts.models import Role, User
    from quizbank.bank.built_in import load_built_in_bank
    from quizbank.courses.roles import CourseRole
    from quizbank.courses.staff import appoint
    from quizbank.demo.term import simulate_term
    from quizbank.operations.schema import migrate

    migrate()
    load_built_in_bank(settings.FIXTURES_DIR)
    instructor = User.objects.create(
        name="Simulated Instructor", email="instructor@example.org", role=Role.ADMINISTRATOR
    )
    course = simulate_term(
        instructor, STUDENTS, ANSWERS, timezone.now(), Random(1), homeworks=HOMEWORKS
    )
    student = max(User.objects.order_by("pk"), key=lambda user: _levels_shown(user.pk))
    assistant = User.objects.create(name="Simulated Assistant", email="assistant@example.org")
    appoint(course, assistant, CourseRole.ASSISTANT, timezone.now())
    ways = {
        instructor: "Courses, then Dashboard",
        assistant: "Courses, then Gradebook",
        student: "Progress",
    }
    print("\nEveryone in this demo is simulated. Sign in as:")
    for person, way in ways.items():
        password = secrets.token_hex(6)
        person.set_password(password)
        person.save()
        print(f"  {person.email:<24} password {password}   and open {way}")
    print(flush=True)


def _levels_shown(student_id: int) -> int:
    """The student with the most has the Progress page that shows the most."""
    from quizbank.answers.mastery import learner_of

    learner, now = learner_of(student_id), timezone.now().timestamp()
    return len({standing(learner, topic, now).level for topic in learner.topic_rows})


if __name__ == "__main__":
    main()
