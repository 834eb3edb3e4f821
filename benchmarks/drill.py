"""The people in `crash_drill`: what each does, and what each must find after a kill."""

import http.client
import json
import re
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone

from benchmarks import harness
from benchmarks.hall.setting_up import enrol
from benchmarks.harness import Client, Reply

QUESTIONS = 10
REGRADED_ATTEMPTS = 10  # by each student
# Every draw has the same key, so a sheet's score can be worked out from the sheet alone.
TEMPLATE = """\
id: {id}
title: Drill
topic: gini
variables:
  a: integer(1, 999)
question: Take {{{{ a }}}}.
parts:
  - {{name: sum, ask: 'Add {key}, and take it away.', answer: a + {key} - a, decimals: 0}}
"""
RIGHT = "7"


class Refusal(Exception):
    pass


class Actor(ABC):
    def __init__(self, cookies: dict[str, str]) -> None:
        self.cookies, self.errors = cookies, 0
        self.done: Counter[str] = Counter()
        self.cut: Counter[str] = Counter()
        self.answered = threading.Event()  # since the last start

    @abstractmethod
    def act(self, client: Client) -> None: ...

    @abstractmethod
    def losses(self) -> Iterator[str]: ...

    def act_until(self, stop: threading.Event, port: int) -> None:
        with closing(Client(port, self.cookies)) as client:
            with suppress(OSError, http.client.HTTPException, Refusal):
                while not stop.is_set():
                    self.act(client)
            self.answered.set()
            stop.wait()
            self.answered.clear()

    def ask(self, what: str, send: Callable[[], Reply], status: int = 200) -> Reply:
        self.cut[what] += 1
        reply = send()
        self.cut[what] -= 1
        self.answered.set()
        if reply.status != status:
            self.errors += 1
            harness.progress(f"A {what} gave status {reply.status}: {reply.text[:200]}")
            raise Refusal
        self.done[what] += 1
        return reply


class Student(Actor):
    def __init__(self, cookies: dict[str, str], user_id: int, quiz_id: int) -> None:
        super().__init__(cookies)
        self.user_id, self.quiz_id, self.rng = user_id, quiz_id, Random(user_id)
        self.saved: dict[int, dict[int, int]] = {}  # attempt -> position -> the stamp acknowledged
        self.submitted: set[int] = set()

    def act(self, client: Client) -> None:
        """One attempt, or the rest of the one that a kill interrupted."""
        started = self.ask("start", lambda: client.post(f"/quizzes/{self.quiz_id}/start/", {}), 302)
        attempt_id = int(started.headers["Location"].split("/")[-2])
        stamps = self.saved.setdefault(attempt_id, {})
        for position in range(QUESTIONS):
            cell = [self.rng.choice([RIGHT, "100"]), stamp := time.time_ns() // 1_000_000]
            changes = [{"position": position, "answers": {"sum": cell}}]
            self.save(client, attempt_id, {"changes": changes})
            stamps[position] = stamp
        self.save(client, attempt_id, {"submit": True})
        self.submitted.add(attempt_id)
        self.ask("grading", lambda: client.get(f"/quizzes/results/{attempt_id}/"))

    def save(self, client: Client, attempt_id: int, body: dict[str, Any]) -> None:
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        url = f"/quizzes/attempts/{attempt_id}/save"
        self.ask("save", lambda: client.send("POST", url, json.dumps(body), headers))

    def losses(self) -> Iterator[str]:
        from quizbank.quizzes.models import Attempt

        logged = Q(questions__variant__answers__replaced=False)
        attempts = Attempt.objects.filter(student=self.user_id, quiz=self.quiz_id).annotate(
            length=Count("questions", distinct=True),
            logged=Count("questions__variant__answers", filter=logged),
        )
        stored = attempts.in_bulk()
        yield from (f"Attempt {pk} is gone" for pk in self.saved.keys() - stored.keys())
        for pk, attempt in stored.items():
            cells = [entry["answers"]["sum"] for entry in attempt.sheet]
            if attempt.length != QUESTIONS:
                yield f"Attempt {pk} has {attempt.length} questions"
            for position, stamp in self.saved.get(pk, {}).items():
                if cells[position][1] < stamp:
                    yield f"Attempt {pk} lost a save"
            if pk in self.submitted and attempt.ended_at is None:
                yield f"Attempt {pk} lost its submission"
            due = (sum(typed == RIGHT for typed, _ in cells), QUESTIONS)
            if (attempt.score, attempt.logged) not in (due, (None, 0)):
                yield f"Attempt {pk} has {attempt.score} marks and {attempt.logged} answers"


class Instructor(Actor):
    """Every attempt at their quiz says 7, and they change the key between 7 and 8."""

    def __init__(self, user: Any, quiz: Any) -> None:
        super().__init__(harness.signed_in_cookies(user))
        self.user, self.quiz = user, quiz
        self.key = self.wanted = 7

    def act(self, client: Client) -> None:
        from quizbank.bank.versions import publish

        key = 15 - self.key
        version = publish(TEMPLATE.format(id="regraded", key=key), owner=self.user)
        page = reverse("regrading:fix", args=[self.quiz.course_id, version.template_id])
        url = f"{page}?remedy=version&version={version.pk}&quiz={self.quiz.pk}"
        preview = self.ask("preview", lambda: client.get(url)).text
        form = dict(re.findall(r'name="(token|fingerprint)" value="([^"]+)"', preview))
        self.wanted = key
        self.ask("regrade", lambda: client.post(url, form | {"reason": "A drill"}), 302)
        self.key = key

    def losses(self) -> Iterator[str]:
        scores = set(self.quiz.attempts.values_list("score", flat=True))
        if scores not in [{int(key == 7)} for key in (self.key, self.wanted)]:
            yield f"With the key {self.key}, the regraded quiz has the scores {scores}"
        self.key = self.wanted = 7 if scores == {1} else 8


def set_the_stage(students: int) -> list[Actor]:
    cohort = enrol("Drill", students)
    sat, regraded = _quiz(cohort, "sat", QUESTIONS), _quiz(cohort, "regraded", 1)
    with transaction.atomic():
        for student in cohort.students * REGRADED_ATTEMPTS:
            _answer_seven(regraded, student)
    pairs = zip(cohort.cookies, cohort.students, strict=True)
    return [
        Instructor(cohort.instructor, regraded),
        *(Student(cookies, student.pk, sat.pk) for cookies, student in pairs),
    ]


def _quiz(cohort: Any, name: str, length: int) -> Any:
    from quizbank.bank.versions import publish
    from quizbank.quizzes.models import Item
    from quizbank.quizzes.teaching import building

    version, now = publish(TEMPLATE.format(id=name, key=7), owner=cohort.instructor), timezone.now()
    quiz = cohort.course.quizzes.create(title=name, attempts_allowed=None)
    for _ in range(length):
        building.add(quiz, Item(template_id=version.template_id, marks=1), now)
    building.publish(quiz, now, Random(0))
    return quiz


def _answer_seven(quiz: Any, student: Any) -> None:
    from quizbank.quizzes import saving, settling, starting
    from quizbank.quizzes.sheet import Change, stamp_of

    now = timezone.now()
    attempt = starting.start(quiz, student, now, Random())
    change = Change(position=0, answers={"sum": (RIGHT, stamp_of(now))})
    saving.save(attempt, [change], now, submit=True)
    settling.settle(attempt, now)
