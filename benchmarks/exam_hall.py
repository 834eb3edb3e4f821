"""A whole exam hall on the real server, with its default settings and SQLite.

The students, already signed in, arrive at random within a minute. Each opens the quiz's page,
starts, gets 20 questions from pools over the built-in bank, and saves new answers every 10 seconds
until the quiz closes, two minutes after that first minute. All then open their results together,
and unfold one question. Seven answers in ten are right. The requests are those that the pages make,
with the browser's cache already holding the styles and scripts. The server starts cold.

A save is timed from when it was due. It is lost if it was acknowledged, but its answers are missing
from the attempt's sheet or from the answer log. Last, a class signs in at once from one address.
"""

import asyncio
import gc
import json
import os
import re
import resource
import sqlite3
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks import harness
from benchmarks.browsers import Browser, Failed
from benchmarks.harness import Server, progress

QUESTIONS = 20
RIGHT_SHARE = 0.7
SAVE_EVERY = 10
PASSWORD = "a long walk to the hall"
# As in static/js/: when a save gives up, when an ended paper asks, and what needs no reading.
SAVE_TIMEOUT = 10
COLLECTION_DELAY = (0.3, 3.3)
PLAIN_DECIMAL = re.compile(r"-?\d+\.?\d*")
FOLDED = re.compile(rb'hx-get="(/quizzes/results/[^"]+)"')
SERVED = """
    SELECT served.id, version_id, record
    FROM quizzes_question JOIN answers_servedvariant served ON served.id = variant_id
    WHERE attempt_id = ? AND position = ?
"""

Cells = dict[tuple[int, str], str]  # by position and part: what was typed


@dataclass
class Hall:
    quiz_id: int
    closes_at: float
    database: sqlite3.Connection  # for the keys, which real students would work out
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    acknowledged: list[tuple[int, Cells]] = field(default_factory=list)  # with the attempt's id
    errors: int = 0

    @contextmanager
    def timing(self, due: float, *names: str) -> Iterator[None]:
        try:
            yield
        finally:
            for name in names:
                self.waits[name].append(1000 * (time.time() - due))

    @contextmanager
    def counting_errors(self) -> Iterator[None]:
        try:
            yield
        except Failed as failure:
            self.errors += 1
            if self.errors <= 10:
                progress(str(failure))


async def until(moment: float) -> None:
    await asyncio.sleep(moment - time.time())


@dataclass
class Student:
    hall: Hall
    browser: Browser
    rng: Random
    rush_ends: float
    attempt_id: int = 0

    async def sit(self, arrival: float) -> None:
        from quizbank.quizzes.models import GRACE

        hall = self.hall
        with hall.counting_errors(), closing(self.browser):
            await until(arrival)
            with hall.timing(arrival, "start"):
                await self.start()
            began = time.time()
            await self.save(began, {})  # the page notes that the first question was seen
            # The saves keep step with the arrivals, so that a slow start does not thin them out.
            dues = [
                arrival + seconds
                for seconds in range(SAVE_EVERY, int(hall.closes_at - arrival) + 1, SAVE_EVERY)
                if arrival + seconds > began
            ]
            for turn, due in enumerate(dues):
                await until(due)
                await self.answer(due, range(turn, QUESTIONS, len(dues)))
            collected = hall.closes_at + GRACE.seconds + self.rng.uniform(*COLLECTION_DELAY)
            await until(collected)
            await self.open_results(collected)

    async def start(self) -> None:
        await self.browser.get(f"/quizzes/{self.hall.quiz_id}/")
        url = await self.browser.submit(f"/quizzes/{self.hall.quiz_id}/start/", {})
        if (await self.browser.get(url)).content.count(b'<section class="question"') != QUESTIONS:
            raise Failed(f"{url} is not a whole paper")
        self.attempt_id = int(url.split("/")[-2])

    async def answer(self, due: float, positions: Sequence[int]) -> None:
        from quizbank import engine
        from quizbank.bank.versions import published

        cells, readings = {}, []
        for position in positions:
            found = self.hall.database.execute(SERVED, (self.attempt_id, position))
            [(variant_id, version_id, record)] = found
            for part in engine.reopen(published(version_id).template, json.loads(record)).parts:
                right = self.rng.random() < RIGHT_SHARE
                typed = part.right_answer if right else harness.wrong_answer(part)
                cells[position, part.name] = typed
                if not part.options and not PLAIN_DECIMAL.fullmatch(typed):
                    query = urlencode({"part": part.name, "typed": typed})
                    readings.append(f"/answers/{variant_id}/reading?{query}")
        await self.save(due, cells)
        for url in readings:
            with self.hall.counting_errors():
                await self.browser.get(url)

    async def save(self, due: float, cells: Cells) -> None:
        answers: dict[int, dict[str, Any]] = {position: {} for position, _ in cells} or {0: {}}
        for (position, part), typed in cells.items():
            answers[position][part] = [typed, int(1000 * due)]
        seconds = SAVE_EVERY // len(answers) if cells else 0
        changes = [
            {"position": place, "answers": given, "flag": [False, 0], "seconds": seconds}
            for place, given in answers.items()
        ]
        names = ["save", "save_while_starting"] if due < self.rush_ends else ["save"]
        with self.hall.counting_errors(), self.hall.timing(due, *names):
            await self.send(changes)
            if cells:
                self.hall.acknowledged.append((self.attempt_id, cells))

    async def send(self, changes: list[dict[str, Any]]) -> bytes:
        url = f"/quizzes/attempts/{self.attempt_id}/save"
        body = json.dumps({"changes": changes, "submit": False})
        return (await self.browser.post_json(url, body, seconds=SAVE_TIMEOUT)).content

    async def open_results(self, due: float) -> None:
        with self.hall.timing(due, "collection"):
            if not json.loads(await self.send([]))["ended"]:
                raise Failed(f"attempt {self.attempt_id} did not end")
        with self.hall.timing(due, "results"):
            page = (await self.browser.get(f"/quizzes/results/{self.attempt_id}/")).content
        if b"data-score" not in page or page.count(b'<article class="reviewed"') != QUESTIONS:
            raise Failed(f"attempt {self.attempt_id} has no results")
        for url in FOLDED.findall(page)[:1]:
            with self.hall.timing(time.time(), "unfold"):
                await self.browser.get(url.decode())


def enrol(count: int) -> tuple[Any, list[Any]]:
    from django.contrib.auth.hashers import make_password

    from quizbank.accounts.models import User
    from quizbank.courses.models import Course, Membership

    course, password = Course.objects.create(name="Machine learning"), make_password(PASSWORD)
    users = User.objects.bulk_create(
        User(email=f"student{n}@example.org", name=f"Student {n}", password=password)
        for n in range(count)
    )
    Membership.objects.bulk_create(Membership(course=course, user=user) for user in users)
    return course, users


def set_quiz(course: Any, closes_at: float) -> int:
    """One pool a topic, taken in turn until there are enough questions."""
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.quizzes.models import Item, Quiz

    closing_time = datetime.fromtimestamp(closes_at, UTC)
    quiz = Quiz.objects.create(
        course=course, title="Mid-term", published=True, minutes=60, closes_at=closing_time
    )
    topics = list(catalogue_for(None).topics.values())
    for place, topic in enumerate(topics[:QUESTIONS]):
        count = len(range(place, QUESTIONS, len(topics)))
        Item.objects.create(quiz=quiz, position=place, topic=topic, count=count)
    return quiz.pk


def fate_of_saves(hall: Hall) -> dict[str, int]:
    """`late` counts those of the lost that reached the server after the deadline, and are kept."""
    from quizbank.answers.models import Answer
    from quizbank.quizzes.models import Attempt, LateSave, Quiz
    from quizbank.quizzes.settling import settle_quiz

    # As the instructor's first page would, for any student who gave up waiting for results.
    settle_quiz(Quiz.objects.get(pk=hall.quiz_id), datetime.now(UTC), seconds=None)
    sheets = dict(Attempt.objects.values_list("pk", "sheet"))
    kept = set(LateSave.objects.values_list("attempt", "position", "part", "typed"))
    columns = ("variant__question__attempt", "variant__question__position", "part", "typed")
    logged = set(Answer.objects.values_list(*columns))
    lost = late = 0
    for attempt_id, cells in hall.acknowledged:
        missing = {
            (attempt_id, position, part, typed)
            for (position, part), typed in cells.items()
            if sheets[attempt_id][position]["answers"][part][0] != typed
            or (attempt_id, position, part, typed) not in logged
        }
        lost += bool(missing)
        late += bool(missing) and missing <= kept
    return {"acknowledged": len(hall.acknowledged), "lost": lost, "late": late}


async def sign_in(hall: Hall, port: int, email: str, due: float) -> None:
    from django.urls import reverse

    url = reverse("accounts:sign-in")
    with hall.counting_errors(), hall.timing(due, "sign_in"), closing(Browser(port)) as browser:
        await browser.get(url)
        await browser.get(await browser.submit(url, {"username": email, "password": PASSWORD}))


async def watch(server: Server, memory: list[float]) -> None:
    began = time.time()
    while True:
        memory.append(server.pss_mib())
        cpu = server.cpu_ms() / 1000
        progress(f"{time.time() - began:4.0f} s: {cpu:5.1f} s of CPU, {memory[-1]:.0f} MiB")
        await asyncio.sleep(10)


async def hold_exam(
    server: Server, hall: Hall, sittings: Sequence[Any], emails: Sequence[str]
) -> dict[str, float]:
    memory: list[float] = []
    watcher = asyncio.create_task(watch(server, memory))
    cpu_ms, own_cpu = server.cpu_ms(), time.process_time()
    await asyncio.gather(*sittings)
    figures = {
        "server_cpu_s": (server.cpu_ms() - cpu_ms) / 1000,
        "load_generator_cpu_s": time.process_time() - own_cpu,
    }
    progress("Signing in")
    now = time.time()
    await asyncio.gather(*(sign_in(hall, server.port, email, now) for email in emails))
    watcher.cancel()
    memory.append(server.pss_mib())
    return figures | {"pss_mib": memory[-1], "most_pss_mib": max(memory)}


def percentiles(waits: dict[str, list[float]]) -> dict[str, float]:
    measures: dict[str, Callable[[list[float]], float]]
    measures = {"p50": statistics.median, "p95": harness.p95, "max": max}
    return {
        f"{name}_{label}_ms": measure(values)
        for name, values in waits.items()
        for label, measure in measures.items()
    }


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--students", type=int, default=2000)
    parser.add_argument("--arriving", type=int, default=60, help="seconds in which all start")
    parser.add_argument("--working", type=int, default=120, help="seconds from then to the close")
    parser.add_argument("--signing-in", type=int, default=300)
    args = parser.parse_args()
    # The server starts first, so that it keeps the limit on open files that it would be given.
    with harness.scratch_site(), Server() as server:
        from django.db import connection, transaction

        from quizbank.bank.catalogue import catalogue_for
        from quizbank.bank.versions import published

        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        with transaction.atomic():
            course, users = enrol(args.students)
            browsers = [Browser(server.port, harness.signed_in_cookies(user)) for user in users]
        for entry in catalogue_for(None).entries.values():
            published(entry.version_id)
        gc.freeze()

        load, opens_at, rng = os.getloadavg()[0], time.time() + 1, Random(0)
        rush_ends = opens_at + args.arriving
        closes_at = rush_ends + args.working
        database = sqlite3.connect(connection.settings_dict["NAME"])
        hall = Hall(set_quiz(course, closes_at), closes_at, database)
        sittings = [
            Student(hall, browser, rng, rush_ends).sit(rng.uniform(opens_at, rush_ends))
            for browser in browsers
        ]
        emails = [user.email for user in users[: args.signing_in]]
        costs = asyncio.run(hold_exam(server, hall, sittings, emails))
        server.kill()
        figures = {
            "students": args.students,
            **fate_of_saves(hall),
            "errors": hall.errors,
            **percentiles(hall.waits),
            **costs,
            "load_average_before": load,
        }
    harness.report(figures, as_json=args.json)


if __name__ == "__main__":
    main()
