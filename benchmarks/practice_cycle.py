"""The cost of one practice cycle on the real server, beside bare Django in the same run.

In a cycle, a signed-in student gets a fresh question from the whole bank, answers it and receives
the graded page, with the requests that a browser makes. Half of the questions come from "Pick for
me", and half have a wrong answer. Each verdict is checked, and the status is 1 if any was wrong.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from benchmarks import harness
from benchmarks.answering import give_history, has_verdicts, practice_answers, variant_served
from benchmarks.harness import Client, Server, progress

TURNS = 4  # each between two runs of the baseline, since the machine's speed drifts
Post = Callable[[str, dict[str, Any]], Any]


def cycle(post: Post, rng: random.Random, template_id: int = 0) -> bool:
    """Run one cycle, and say whether each part got the verdict that it deserved."""
    from quizbank.bank.catalogue import catalogue_for

    # Left to itself, "Pick for me" would keep new students to the first few topics.
    asked = {"topic": rng.choice(list(catalogue_for(None).topics))} if rng.random() < 0.5 else {}
    url = post("/practice/next", {"template": template_id} if template_id else asked).headers.get(
        "HX-Push-Url"
    )
    if url is None:
        return False
    variant = variant_served(int(url.split("/")[-2]))
    form, due = practice_answers(variant, rng)
    if not (graded := has_verdicts(post(url, form).text, due)):
        progress(f"{variant.template.id} gave the wrong verdicts on {form}")
    return graded


def load(clients: list[Client], seconds: float) -> tuple[list[float], int]:
    """Each cycle's milliseconds, and how many failed."""

    def student(client: Client) -> list[tuple[float, bool]]:
        rng, cycles, end = random.Random(), [], time.monotonic() + seconds
        while (start := time.monotonic()) < end:
            graded = cycle(partial(client.post, htmx=True), rng)
            cycles.append((1000 * (time.monotonic() - start), graded))
        return cycles

    with ThreadPoolExecutor(len(clients)) as pool:
        cycles = [one for run in pool.map(student, clients) for one in run]
    return [ms for ms, _ in cycles], sum(not graded for _, graded in cycles)


def warm_up(clients: list[Client]) -> int:
    """Each worker compiles a template when it first meets it. Returns how many cycles failed."""
    from quizbank.accounts.models import User
    from quizbank.bank.catalogue import catalogue_for

    def meet_each(client: Client) -> int:
        # Over the student's connection, and so to their worker, but not into their history.
        own = client.cookies
        client.cookies = harness.signed_in_cookies(User.objects.create(email=f"{id(own)}@a.org"))
        post, rng = partial(client.post, htmx=True), random.Random()
        failed = sum(not cycle(post, rng, each) for each in catalogue_for(None).entries)
        client.cookies = own
        return failed

    progress("Warming up")
    with ThreadPoolExecutor(len(clients)) as pool:
        return sum(pool.map(meet_each, clients))


def practise_in_process(user: Any, cycles: int) -> float:
    """Run cycles through the same views without a socket. Returns the SQL statements a cycle."""
    from django.db import connection
    from django.test import Client as InProcessClient

    client = InProcessClient(headers={"Host": "127.0.0.1", "HX-Request": "true"})
    client.force_login(user)
    statements = 0

    def count(execute: Callable[..., Any], *query: Any) -> Any:
        nonlocal statements
        statements += 1
        return execute(*query)

    def post(url: str, form: dict[str, Any]) -> Any:
        with connection.execute_wrapper(count):
            return client.post(url, form)

    rng = random.Random(0)
    for _ in range(cycles):
        cycle(post, rng)
    return statements / cycles


def baseline_cpu_ms(students: int, seconds: float) -> float:
    script = harness.ROOT / "benchmarks/baseline/measure.py"
    command = [sys.executable, str(script), f"--clients={students}", f"--seconds={seconds}"]
    run = subprocess.run(command, check=True, stdout=subprocess.PIPE)
    return float(json.loads(run.stdout)["cpu_ms_per_cycle"])


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--students", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--history", type=int, default=0, help="past answers for each student")
    args = parser.parse_args()
    with harness.scratch_site():
        from quizbank.accounts.models import User
        from quizbank.answers.terms import fold_waiting

        users = [
            User.objects.create(email=f"student{n}@example.org", name=f"Student {n}")
            for n in range(args.students)
        ]
        for user in users:
            give_history(user, args.history)
        fold_waiting()
        with Server() as server:
            clients = [Client(server.port, harness.signed_in_cookies(user)) for user in users]
            turn = args.seconds / TURNS
            errors = warm_up(clients)
            baselines = [baseline_cpu_ms(args.students, turn)]
            cycles: list[float] = []
            spent_ms = 0.0
            for number in range(1, TURNS + 1):
                progress(f"Turn {number} of {TURNS}")
                before = server.cpu_ms()
                timed, failed = load(clients, turn)
                spent_ms += server.cpu_ms() - before
                cycles, errors = cycles + timed, errors + failed
                memory = server.pss_mib()
                baselines.append(baseline_cpu_ms(args.students, turn))
        cpu_ms = spent_ms / len(cycles)
        figures = {
            "cpu_ms_per_cycle": cpu_ms,
            "cycles_per_second": len(cycles) / args.seconds,
            "p95_ms": harness.p95(cycles),
            "sql_per_cycle": practise_in_process(users[0], 200),
            "errors": errors,
            "baseline_cpu_ms_per_cycle": statistics.mean(baselines),
            "times_baseline": cpu_ms / statistics.mean(baselines),
            "pss_mib": memory,
        }
    harness.report(figures, as_json=args.json)
    sys.exit(errors > 0)


if __name__ == "__main__":
    main()
