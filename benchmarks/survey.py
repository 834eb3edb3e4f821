"""Times every linked page, the commands and every template, to find what is slowest.

Pages are found by following links as an instructor and as a student, and are timed on the real
server with a simulated class of 60, then with ten times as many. Each time is a median.
"""

import html
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks import harness
from benchmarks.big_course import copy_class
from benchmarks.harness import Client, Server, progress

STUDENTS = 60
ANSWERS = 15_000
SLOWEST_SHOWN = 5


def median_ms(work: Callable[[], object], times: int = 5) -> float:
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - began))
    return statistics.median(spans)


def summary(times: dict[str, float]) -> dict[str, Any]:
    slowest = sorted(times, key=times.__getitem__, reverse=True)[:SLOWEST_SHOWN]
    return {
        "count": len(times),
        "median_ms": round(statistics.median(times.values()), 1),
        "slowest_ms": {name: round(times[name], 1) for name in slowest},
    }


def time_pages(client: Client) -> dict[str, float]:
    """One page for each view that links lead to. Downloads have benchmarks of their own."""
    from django.urls import resolve

    times: dict[str, float] = {}
    waiting = {"practice:topics": "/practice/"}
    seen = set(waiting)
    while waiting:
        view, url = waiting.popitem()
        reply = client.get(url)
        if reply.status != 200 or "text/html" not in reply.headers["Content-Type"]:
            continue
        times[view] = median_ms(partial(client.get, url))
        for link in map(html.unescape, re.findall(r'<a [^>]*href="(/[^"#]*)', reply.text)):
            name = resolve(link.partition("?")[0]).view_name
            if name not in seen and not link.endswith((".csv", ".xlsx")):
                seen.add(name)
                waiting[name] = link
    return times


def time_commands() -> dict[str, float]:
    def run(command: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            words = [sys.executable, str(harness.ROOT / "manage.py"), *command.split()]
            subprocess.run(words, check=True, capture_output=True, cwd=folder)

    commands = ["preview gini-of-a-two-class-node", "backup site.backup", "rebuild"]
    return {command.split()[0]: median_ms(partial(run, command), 1) for command in commands}


def time_templates() -> dict[str, float]:
    """Draw, show, reopen, mark and solve, on seeds that nothing was tuned to."""
    from quizbank import engine
    from quizbank.answers.serving import draw_variant
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.bank.versions import Published, published

    def cycle(version: Published) -> None:
        record = draw_variant(version, random.SystemRandom()).record()
        variant = engine.reopen(version.template, record)
        engine.mark(variant, {part.name: part.right_answer for part in variant.parts})
        variant.solution()

    versions = [published(entry.version_id) for entry in catalogue_for(None).entries.values()]
    return {each.template.id: median_ms(partial(cycle, each), 15) for each in versions}


def main() -> None:
    args = harness.arguments(__doc__).parse_args()
    with harness.scratch_site():
        from django.utils import timezone

        from quizbank.accounts.models import Role, User
        from quizbank.answers.models import Mastery
        from quizbank.demo.term import simulate_term

        figures: dict[str, Any] = {"templates": summary(time_templates())}
        progress("Simulating a term")
        instructor = User.objects.create(name="I", email="i@example.org", role=Role.ADMINISTRATOR)
        simulate_term(instructor, STUDENTS, ANSWERS, timezone.now(), random.Random())
        student = User.objects.exclude(mastery=None).latest("mastery__steps")
        for size in (STUDENTS, 10 * STUDENTS):
            progress(f"{size} students")
            if size > STUDENTS:
                Mastery.objects.filter(student=instructor).delete()  # `rebuild` made an empty one
                copy_class(size // STUDENTS - 1)
            figures[f"commands_{size}"] = summary(time_commands())
            pages: dict[str, float] = {}
            with Server() as server:
                for person in (student, instructor):
                    client = Client(server.port, harness.signed_in_cookies(person))
                    pages |= {
                        view: max(ms, pages.get(view, 0)) for view, ms in time_pages(client).items()
                    }
                baseline = median_ms(partial(client.get, "/healthz"))
            figures[f"pages_{size}"] = summary(pages) | {"healthz_ms": round(baseline, 1)}
    harness.report(figures, as_json=args.json)


if __name__ == "__main__":
    main()
