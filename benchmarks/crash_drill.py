"""Kill the server again and again while students save, and look for a save that was lost.

Each student saves to one part after another, every time with a new text. After each kill, and
before anyone can save over it, every part must hold the last text that the server acknowledged,
or one sent later whose reply the kill cut off.
"""

import http.client
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random

from django.db import connection
from django.utils import timezone

from benchmarks import harness

QUESTIONS = 50  # enough that few saves are replaced by a later one before a kill
TEMPLATE = """\
id: crash-drill
title: A sum
topic: gini
variables:
  a: integer(1, 999)
question: Take {{ a }}.
parts:
  - {name: sum, ask: 'Add one.', answer: a + 1, decimals: 0}
"""


@dataclass
class Student:
    attempt_id: int
    cookies: dict[str, str]
    sent: int = 0
    errors: int = 0
    unchecked: list[tuple[int, int]] = field(default_factory=list)  # acknowledged: position, serial

    def keep_saving(self, port: int, stop: threading.Event) -> None:
        client = harness.Client(port, self.cookies)
        headers = {"Content-Type": "application/json", "X-CSRFToken": self.cookies["csrftoken"]}
        while not stop.is_set():
            self.sent += 1
            position = self.sent % QUESTIONS
            cell = [str(self.sent), time.time_ns() // 1_000_000]
            body = json.dumps({"changes": [{"position": position, "answers": {"sum": cell}}]})
            try:
                reply = client.send(
                    "POST", f"/quizzes/attempts/{self.attempt_id}/save", body, headers
                )
            except (OSError, http.client.HTTPException):
                break
            if reply.status == 200:
                self.unchecked.append((position, self.sent))
            else:
                self.errors += 1
        client.close()


def seat_students(count: int) -> list[Student]:
    from quizbank.accounts.models import User
    from quizbank.bank.versions import publish
    from quizbank.quizzes.papers import Plan, Slot
    from quizbank.quizzes.starting import start_practice

    plan = Plan((Slot((publish(TEMPLATE, owner=None).pk,)),) * QUESTIONS)
    students = []
    for number in range(count):
        user = User.objects.create(email=f"student{number}@example.org", name=f"Student {number}")
        attempt = start_practice(user, "Drill", plan, 180, timezone.now(), Random(number))
        students.append(Student(attempt.pk, harness.signed_in_cookies(user)))
    connection.close()
    return students


def count_lost(students: list[Student]) -> int:
    from quizbank.quizzes.models import Attempt

    sheets = dict(Attempt.objects.values_list("pk", "sheet"))
    connection.close()  # so that the next start has to recover the database by itself
    return sum(
        int(sheets[student.attempt_id][position]["answers"]["sum"][0] or 0) < serial
        for student in students
        for position, serial in student.unchecked
    )


def kill_while_saving(server: harness.Server, students: list[Student], seconds: float) -> None:
    stop = threading.Event()
    with ThreadPoolExecutor(len(students)) as pool:
        savers = [pool.submit(student.keep_saving, server.port, stop) for student in students]
        while not all(
            student.unchecked or student.errors or saver.done()
            for student, saver in zip(students, savers, strict=True)
        ):
            time.sleep(0.01)  # until everyone is being answered
        time.sleep(seconds)
        server.kill()
        stop.set()
    for saver in savers:
        saver.result()


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--students", type=int, default=16)
    options = parser.parse_args()
    rng, acknowledged, lost = Random(0), 0, 0
    with harness.scratch_site():
        students = seat_students(options.students)
        with harness.Server() as server:
            for kill in range(1, options.kills + 1):
                kill_while_saving(server, students, rng.uniform(0.3, 1.0))
                server.start()
                lost += count_lost(students)
                for student in students:
                    acknowledged += len(student.unchecked)
                    student.unchecked.clear()
                harness.progress(f"kill {kill}: {acknowledged} acknowledged, {lost} lost")
    errors = sum(student.errors for student in students)
    figures = {"kills": options.kills, "acknowledged": acknowledged, "lost": lost, "errors": errors}
    harness.report(figures, as_json=options.json)


if __name__ == "__main__":
    main()
