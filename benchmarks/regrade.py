"""Regrading 10,000 answers through the real server, while another quiz is being sat.

Each student has practice before and after the faulty quiz, all of which is replayed. The baseline
is the latency of the same saves with no regrade running.
"""

import json
import re
import statistics
import threading
import time
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from random import Random
from typing import Any, TypeVar

from benchmarks import harness

T = TypeVar("T")

QUESTIONS = 5  # of two parts each
SITTERS = 4
PAUSE_SECONDS = 0.05  # between one sitter's saves
BASELINE_SECONDS = 3

CORRECTED = r"""
id: spam-filter
title: Precision and recall of a spam filter
topic: f1
variables:
  tp: integer(20, 90)
  fp: integer(5, 30)
  fn: integer(35, 60)
question: |
  A filter flags {{ tp + fp }} messages, of which {{ tp }} are spam. It misses {{ fn }} more.
parts:
  - name: p
    ask: What is its precision?
    answer: precision(tp=tp, fp=fp)
    decimals: 2
  - name: f
    ask: What is its $F_1$ score?
    answer: 2 * p * recall(tp=tp, fn=fn) / (p + recall(tp=tp, fn=fn))
    decimals: 2
solution: |
  Precision is $\frac{{ tp }}{{ tp + fp }} = {{ p:.3f }}$, and recall is
  $\frac{{ tp }}{{ tp + fn }}$. Their harmonic mean is $F_1 = {{ f:.3f }}$.
"""
FAULTY = CORRECTED.replace("precision(tp=tp, fp=fp)", "precision(tp=tp, fp=fn)")


def practise(student: Any, pool: list[Any], answers: int, now: datetime, rng: Random) -> None:
    from quizbank.answers.models import ServedVariant
    from quizbank.practice.question import Question

    while answers > 0:
        version_id, variant = rng.choice(pool)
        served = ServedVariant.objects.create(
            student=student, version_id=version_id, record=variant.record(), served_at=now
        )
        typed = {part.name: part.right_answer for part in variant.parts}
        Question(served, variant).check(typed, now)
        answers -= len(typed)


def sit_rightly(quiz: Any, student: Any, now: datetime, rng: Random) -> None:
    from quizbank.quizzes import saving, settling, starting
    from quizbank.quizzes.sheet import Change, stamp_of

    attempt = starting.start(quiz, student, now, rng)
    changes = []
    for question in settling.questions_of(attempt):
        tp, fp, fn = question.variant.reopen().values.values()
        right = {"p": tp / (tp + fp), "f": 2 * tp / (2 * tp + fp + fn)}
        answers = {part: (f"{value:.2f}", stamp_of(now)) for part, value in right.items()}
        changes.append(Change(position=question.position, answers=answers))
    saving.save(attempt, changes, now, submit=True)
    settling.settle(attempt, now)


def build(students: int, history: int) -> tuple[Any, str, list[Any]]:
    """The instructor, the address of their preview, and the attempts under way at another quiz."""
    from django.db import transaction
    from django.urls import reverse
    from django.utils import timezone

    from quizbank.accounts.models import Role, User
    from quizbank.answers.serving import draw_variant
    from quizbank.answers.terms import fold_waiting
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.bank.versions import publish, published
    from quizbank.courses.models import Course
    from quizbank.quizzes.starting import start

    rng, now, day = Random(1), timezone.now(), timedelta(days=1)
    versions = [entry.version_id for entry in catalogue_for(None).entries.values()]
    pool = [(pk, draw_variant(published(pk), rng)) for pk in versions]
    instructor = User.objects.create(email="i@example.org", name="I", role=Role.INSTRUCTOR)
    course = Course.objects.create(name="Benchmark")
    course.memberships.create(user=instructor, role="owner")
    template = publish(FAULTY, owner=instructor).template
    faulty, running = (course.quizzes.create(title=title, published=True) for title in "AB")
    faulty.items.create(template=template, count=QUESTIONS)
    running.items.create(count=10)
    people = []
    with transaction.atomic():
        for number in range(students):
            student = User.objects.create(email=f"{number}@example.org", name=f"Student {number}")
            course.memberships.create(user=student)
            practise(student, pool, history // 2, now - 3 * day, rng)
            sit_rightly(faulty, student, now - 2 * day, rng)
            practise(student, pool, history // 2, now - day, rng)
            people.append(student)
    fold_waiting()
    corrected = publish(CORRECTED, owner=instructor)
    url = reverse("regrading:fix", args=[course.pk, template.pk])
    url += f"?remedy=version&version={corrected.pk}&quiz={faulty.pk}"
    return instructor, url, [start(running, each, now, rng) for each in people[:SITTERS]]


def while_saving(
    sitters: list[tuple[harness.Client, Any]], work: Callable[[], T]
) -> tuple[T, float, list[float]]:
    """What `work` gives, its seconds, and the milliseconds of each save made meanwhile."""
    done = threading.Event()
    latencies: list[float] = []
    statuses = set()

    def keep_saving(client: harness.Client, attempt: Any) -> None:
        part = next(iter(attempt.sheet[0]["answers"]))
        headers = {"Content-Type": "application/json", "X-CSRFToken": client.cookies["csrftoken"]}
        while not done.wait(PAUSE_SECONDS):
            stamp = int(1000 * time.time())
            body = {"changes": [{"position": 0, "answers": {part: [str(stamp), stamp]}}]}
            began, url = time.perf_counter(), f"/quizzes/attempts/{attempt.pk}/save"
            try:
                statuses.add(client.send("POST", url, json.dumps(body), headers).status)
            except OSError:
                statuses.add(0)
            latencies.append(1000 * (time.perf_counter() - began))

    threads = [threading.Thread(target=keep_saving, args=sitter) for sitter in sitters]
    for thread in threads:
        thread.start()
    began = time.perf_counter()
    try:
        result = work()
    finally:
        seconds = time.perf_counter() - began
        done.set()
        for thread in threads:
            thread.join()
    if statuses != {200}:
        raise RuntimeError(f"saves were answered with {statuses}")
    return result, seconds, latencies


def spread(name: str, latencies: list[float]) -> dict[str, float]:
    return {
        f"{name}_median_ms": statistics.median(latencies),
        f"{name}_p95_ms": harness.p95(latencies),
        f"{name}_worst_ms": max(latencies),
    }


def measure(students: int, history: int) -> dict[str, Any]:
    from quizbank.answers.models import Answer
    from quizbank.quizzes.models import Attempt

    harness.progress(f"Building a course of {students} students")
    instructor, url, attempts = build(students, history)
    logged = Answer.objects.count()
    with (
        harness.Server() as server,
        closing(harness.Client(server.port, harness.signed_in_cookies(instructor))) as teacher,
    ):
        teacher.connection.timeout = 300  # a slow machine should give a figure, not an error
        sitters = [
            (harness.Client(server.port, harness.signed_in_cookies(each.student)), each)
            for each in attempts
        ]
        harness.progress("Saving with no regrade, then during the preview and the regrade")
        _, _, quiet = while_saving(sitters, lambda: time.sleep(BASELINE_SECONDS))
        page, preview_seconds, previewing = while_saving(sitters, lambda: teacher.get(url).text)
        form = dict(re.findall(r'name="(token|fingerprint)" value="([^"]+)"', page))
        form["reason"] = "The key divided by the misses."
        cpu_before = server.cpu_ms()
        reply, seconds, applying = while_saving(sitters, lambda: teacher.post(url, form))
        cpu_seconds = (server.cpu_ms() - cpu_before) / 1000
    full_marks = Attempt.objects.filter(score=QUESTIONS).count()
    if (reply.status, full_marks) != (302, students):
        raise RuntimeError(f"status {reply.status}, and {full_marks} students have full marks")
    return {
        "students": students,
        "answers_replayed": logged,
        "answers_regraded": Answer.objects.filter(replaced=True).count(),
        "preview_seconds": preview_seconds,
        "regrade_seconds": seconds,
        "server_cpu_seconds": cpu_seconds,  # during the regrade, the saves included
        **spread("baseline_save", quiet),
        **spread("save_during_preview", previewing),
        **spread("save_during_regrade", applying),
    }


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--students", type=int, default=1000, help="each gives ten answers")
    parser.add_argument("--history", type=int, default=50, help="each one's answers in practice")
    options = parser.parse_args()
    with harness.scratch_site():
        harness.report(measure(options.students, options.history), as_json=options.json)


if __name__ == "__main__":
    main()
