"""A whole exam hall on the real server, with its default settings.

The server starts cold, and the quiz is published three minutes before it opens. The students,
already signed in but with empty caches, arrive at random. Each opens the quiz's page, starts, gets
20 questions from pools over the built-in bank, and changes answers until the quiz closes. Half of
the answers are wrong. All then open their results together, and later unfold one question. The
requests are those that the pages make, over one connection for each browser unless two overlap.

Meanwhile 200 others practise, their instructor exports their answers, and the hall's instructor
watches the monitor. Last, a class signs in at once from one address.

A save is timed from when it was due, and results from the end of grace. A save is lost if it was
acknowledged, but its answers are missing from the attempt's sheet or from the answer log. The
status is 1 if anything was lost or misgraded, or if any request failed.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import sys
import time
from collections.abc import Coroutine, Sequence
from contextlib import ExitStack
from random import Random
from typing import Any

from benchmarks import harness
from benchmarks.answering import give_history
from benchmarks.browsers import Browser
from benchmarks.hall import others
from benchmarks.hall.record import Hall
from benchmarks.hall.setting_up import Cohort, enrol, publish_quiz
from benchmarks.hall.student import Student
from benchmarks.harness import Server, progress
from benchmarks.postgresql import scratch_cluster

LARGE_HALL = 2000  # more students than this take twice as long to arrive, and to answer
PAST_ANSWERS = 50  # of each who practises, for their instructor to export


def options() -> argparse.Namespace:
    parser = harness.arguments(__doc__)
    add = parser.add_argument
    add("--students", type=int, default=2000)
    add("--opens-in", type=float, default=180, help="seconds from publishing to the opening")
    add("--closes-in", type=float, help="seconds from publishing to the close")
    add("--arriving", type=float, help="seconds in which all start: 60, or 120 for over 2,000")
    add("--working", type=float, default=120, help="seconds from then to the close")
    add("--answer-every", type=float, help="seconds: 10, or 20 for over 2,000")
    add("--practising", type=int, default=200)
    add("--signing-in", type=int, default=300)
    add("--postgresql", action="store_true", help="two servers of one worker, on a scratch cluster")
    add("--prepare", action="store_true", help="only publish, on the site in QUIZBANK_DATA_DIR")
    chosen = parser.parse_args()
    scale = 2 if chosen.students > LARGE_HALL else 1
    chosen.arriving = chosen.arriving or 60 * scale
    chosen.answer_every = chosen.answer_every or 10 * scale
    chosen.closes_in = chosen.closes_in or chosen.opens_in + chosen.arriving + chosen.working
    if chosen.closes_in <= chosen.opens_in + (0 if chosen.prepare else chosen.arriving):
        parser.error("the quiz must close after it has opened and all have arrived")
    if chosen.prepare and not os.environ.get("QUIZBANK_DATA_DIR"):
        parser.error("--prepare adds accounts to a site, so name it in QUIZBANK_DATA_DIR")
    return chosen


def publish(cohort: Cohort, chosen: argparse.Namespace) -> Hall:
    now = time.time()
    opens, closes = now + chosen.opens_in, now + chosen.closes_in
    quiz_id = publish_quiz(cohort.course, opens, closes)
    return Hall(quiz_id, opens, opens + chosen.arriving, closes, chosen.answer_every)


def prepare(chosen: argparse.Namespace) -> None:
    harness.open_site()
    cohort = enrol("Machine learning", chosen.students)
    hall = publish(cohort, chosen)
    sessions = [cookies["sessionid"] for cookies in cohort.cookies]
    times = {"opens": hall.opens, "closes": hall.closes}
    print(json.dumps({"quiz": hall.quiz_id, **times, "sessions": sessions}))


def everyone(
    hall: Hall, ports: Sequence[int], sitting: Cohort, practising: Cohort
) -> list[Coroutine[Any, Any, None]]:
    from quizbank.quizzes.models import GRACE

    rng, ends = Random(0), hall.closes + GRACE.seconds + 10
    invigilator, exporter = (
        Browser(ports, harness.signed_in_cookies(each.instructor)) for each in (sitting, practising)
    )
    return [
        others.invigilate(hall, invigilator, ends),
        others.export(hall, exporter, practising.course.pk, ends),
        *(others.practise(hall, Browser(ports, each), rng, ends) for each in practising.cookies),
        *(
            Student(hall, Browser(ports, each), rng).sit(rng.uniform(hall.opens, hall.rush_ends))
            for each in sitting.cookies
        ),
    ]


async def watch(servers: Sequence[Server], hall: Hall, memory: list[float]) -> None:
    while True:
        memory.append(await asyncio.to_thread(lambda: sum(each.pss_mib() for each in servers)))
        if len(memory) % 5 == 0:
            cpu, since = sum(each.cpu_ms() for each in servers) / 1000, time.time() - hall.opens
            progress(f"{since:4.0f} s: {cpu:5.1f} s of CPU, {memory[-1]:.0f} MiB")
        await asyncio.sleep(2)


async def hold_exam(
    servers: Sequence[Server], hall: Hall, sitting: Cohort, practising: Cohort, signing_in: int
) -> dict[str, float]:
    memory: list[float] = []
    ports = [server.port for server in servers]
    watcher = asyncio.create_task(watch(servers, hall, memory))
    cpu_ms, own_cpu = sum(each.cpu_ms() for each in servers), time.process_time()
    await asyncio.gather(*everyone(hall, ports, sitting, practising))
    figures = {
        "server_cpu_s": (sum(each.cpu_ms() for each in servers) - cpu_ms) / 1000,
        "load_generator_cpu_s": time.process_time() - own_cpu,
        "most_pss_in_the_exam_mib": max(memory),
    }
    progress("Signing in")
    now = time.time()
    await asyncio.gather(
        *(
            others.sign_in(hall, Browser(ports), student.email, sitting.password, now)
            for student in sitting.students[:signing_in]
        )
    )
    watcher.cancel()
    memory.append(sum(each.pss_mib() for each in servers))
    return figures | {"pss_mib": memory[-1], "most_pss_mib": max(memory)}


def measure(chosen: argparse.Namespace, stack: ExitStack) -> dict[str, float]:
    database = stack.enter_context(scratch_cluster(durable=True)).url if chosen.postgresql else ""
    stack.enter_context(harness.scratch_site(database))
    from django.db import connection

    from quizbank.bank.catalogue import catalogue_for
    from quizbank.bank.versions import published

    stack.callback(connection.close)
    progress("Enrolling")
    sitting, practising = (
        enrol("Machine learning", chosen.students),
        enrol("Revision", chosen.practising),
    )
    for student in practising.students:
        give_history(student, PAST_ANSWERS)
    for entry in catalogue_for(None).entries.values():
        published(entry.version_id)
    # The servers start first, so that they keep the limit on open files that they would be given.
    wanted = [Server(options=["--workers=1"]) for _ in range(2)] if database else [Server()]
    servers = [stack.enter_context(server) for server in wanted]
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.freeze()
    gc.set_threshold(100_000)  # or its pauses would be counted as the server's
    load, hall = os.getloadavg()[0], publish(sitting, chosen)
    costs = asyncio.run(hold_exam(servers, hall, sitting, practising, chosen.signing_in))
    for server in servers:
        server.kill()
    return {
        "students": chosen.students,
        **hall.fate_of_answers(),
        "errors": hall.errors,
        "saves": len(hall.waits.get("save", ())),
        **hall.percentiles(),
        **costs,
        "load_average_before": load,
    }


def main() -> None:
    chosen = options()
    if chosen.prepare:
        return prepare(chosen)
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # the students look their keys up
    with ExitStack() as stack:
        figures = measure(chosen, stack)
    harness.report(figures, as_json=chosen.json)
    sys.exit(any(figures[fault] for fault in ("lost", "misgraded", "errors")))


if __name__ == "__main__":
    main()
