"""Times every page of a course of 1,000 students, 30 assignments and 1,000,000 answers.

Pages are fetched from the real server on loopback. Each figure is the median of five, and a cold
one is the first that a new server gives. The course's own pages are timed again with 100 quizzes.
"""

import statistics
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import timedelta
from typing import Any

from benchmarks import big_course
from benchmarks.big_course import SIMULATED
from benchmarks.harness import (
    Client,
    Server,
    arguments,
    progress,
    report,
    scratch_site,
    signed_in_cookies,
)

FETCHES = 5
NEWLY_ACTIVE = 50
MANY_QUIZZES = 100
COLD_PAGES = ("summary", "gradebook", "homework progress")


def pages_of(course: Any, student: Any) -> dict[str, str]:
    from django.urls import reverse
    from django.utils import timezone

    from quizbank.dashboards import digests
    from quizbank.dashboards.mistakes import commonest
    from quizbank.dashboards.responses import responses_to

    def url(name: str, *args: int) -> str:
        return reverse(f"dashboards:{name}", args=args)

    quiz = course.quizzes.latest("pk")
    named = quiz.items.exclude(template=None).select_related("template")
    template = max((item.template for item in named), key=lambda each: len(each.kinds))
    group = responses_to(quiz, template.pk)[0].sections["Results"][0]
    mistake = commonest(digests.load([student.pk])[0], 1)[0]
    today = timezone.now().date()
    filters = {
        "": "",
        ", by dates": f"since={today - timedelta(70)}&until={today - timedelta(7)}",
        ", practice": "quiz=0",
        ", one quiz": f"quiz={quiz.pk}",
        ", one homework": f"quiz=-{course.homework.earliest('pk').pk}",
        ", one section": "section=A",
    }
    heat_map, answers = url("heat-map", course.pk), url("answers", course.pk)
    filtered = {
        "summary": f"{url('course', course.pk)}?",
        "heat map": f"{heat_map}?",
        "heat map sorted": f"{heat_map}?sort=-{template.topic_id}&measure=right&",
        "heat map searched": f"{heat_map}?q=student+1&",
        "heat map of the stuck": f"{heat_map}?show=stuck&",
        "trends": f"{url('trends', course.pk)}?",
        "trend of a topic": f"{url('trends', course.pk)}?topic={template.topic_id}&",
        "one student": f"{url('one-student', course.pk, student.pk)}?",
        "all answers": f"{answers}?page=200&",
        "wrong answers in a topic": f"{answers}?topic={template.topic_id}&wrong=1&",
        "answers of a cell": f"{answers}?student={student.pk}&topic={template.topic_id}&",
    }
    return {
        **{
            name + how: path + query
            for name, path in filtered.items()
            for how, query in filters.items()
        },
        "a mistake": f"{answers}?template={mistake.template.pk}&mistake={mistake.outcome}",
        "variant": url("variant", course.pk, student.answers.latest("pk").variant_id),
        "quizzes": url("quizzes", course.pk),
        "quiz": url("quiz", quiz.pk),
        "score band": url("band", quiz.pk, 5),
        "question": url("question", quiz.pk, template.pk),
        "answers to a question": url("group", quiz.pk, template.pk, group.key),
        "progress": url("student"),
    }


def term_pages_of(course: Any, student: Any) -> dict[str, str]:
    """Those whose work might grow with the number of assignments."""
    from django.urls import reverse

    def url(name: str, *args: object) -> str:
        return reverse(name, args=args or [course.pk])

    homework = course.homework.filter(tasks__goal="solid").latest("pk")
    gradebook, following = url("gradebook:gradebook"), url("homework:progress", homework.pk)
    return {
        "overview": url("courses:detail"),
        "schedule": url("schedule:schedule"),
        "course settings": url("courses:settings"),
        "presets": url("gradebook:new-assignment"),
        "copy": url("gradebook:copy"),
        "homework list": url("homework:list"),
        "new homework": url("homework:new"),
        "homework questions": url("homework:tasks", homework.pk),
        "homework dates": url("homework:dates", homework.pk),
        "homework progress": following,
        "homework not started in a section": f"{following}?show=not_started&section=C",
        "gradebook": gradebook,
        "gradebook of a section": f"{gradebook}?section=C&page=2",
        "gradebook by total": f"{gradebook}?sort=total",
        "weights": url("gradebook:weights"),
        "grades for an LMS": url("exports:lms-grades"),
        "summary": url("dashboards:course"),
        "quizzes": url("dashboards:quizzes"),
        "one student": url("dashboards:one-student", course.pk, student.pk),
        "student's course": url("courses:detail"),
        "student's homework": url("homework:work", homework.pk),
        "student's marks": url("gradebook:own"),
    }


def count_queries(pages: Mapping[str, str], reader: Callable[[str], Any]) -> dict[str, int]:
    """For each page but the filtered ones, once the process's caches are warm."""
    from django.db import connection
    from django.test import Client as InProcessClient
    from django.test.utils import CaptureQueriesContext

    counts = {}
    for name, url in pages.items():
        if ", " not in name:
            client = InProcessClient(SERVER_NAME="localhost")
            client.force_login(reader(name))
            client.get(url).getvalue()
            with CaptureQueriesContext(connection) as queries:
                client.get(url).getvalue()
            counts[name] = len(queries)
    return counts


def fetch_ms(client: Client, url: str) -> float:
    began = time.perf_counter()
    reply = client.get(url)
    if reply.status != 200 or "still being counted" in reply.text:
        raise RuntimeError(f"{url} gave status {reply.status}, or figures that were not whole")
    return 1000 * (time.perf_counter() - began)


def medians(server: Server, client: Client, url: str) -> tuple[float, float]:
    """The time taken, and the server's CPU time, which a busy machine disturbs less."""
    times, cpu = [], []
    for _ in range(FETCHES):
        before = server.cpu_ms()
        times.append(fetch_ms(client, url))
        cpu.append(server.cpu_ms() - before)
    return statistics.median(times), statistics.median(cpu)


def practise_a_little(course: Any) -> None:
    """Some students each answer a question, so that the next page has to catch up."""
    from django.utils import timezone

    from quizbank.practice.question import Question

    for place in course.memberships.students().select_related("user")[:NEWLY_ACTIVE]:
        served, now = (
            place.user.variants.filter(in_quiz=False, series=None).latest("pk"),
            timezone.now(),
        )
        served.pk, served.checks, served.finished = None, None, False
        served.save()
        variant = served.reopen()
        typed = {part.name: part.right_answer for part in variant.parts}
        Question(served, variant).check(typed, now)


def log_scan_ms() -> float:
    """The baseline: the heat map's totals alone, asked of the log in SQL."""
    from django.db.models import Count, Q

    from quizbank.answers.models import Answer

    began = time.perf_counter()
    cells = Answer.objects.current().values("student", "topic")
    list(cells.annotate(answers=Count("pk"), right=Count("pk", filter=Q(status="correct"))))
    return 1000 * (time.perf_counter() - began)


def time_pages(
    server: Server, pages: Mapping[str, str], reader: Callable[[str], Any]
) -> dict[str, tuple[float, float]]:
    found = {}
    for name, url in pages.items():
        with closing(Client(server.port, signed_in_cookies(reader(name)))) as client:
            found[name] = medians(server, client, url)
        progress(f"{name}: {found[name][0]:.0f} ms, {found[name][1]:.0f} ms of CPU")
    return found


def cold(url: str, reader: Any) -> dict[str, int]:
    with Server() as server, closing(Client(server.port, signed_in_cookies(reader))) as client:
        before = server.cpu_ms()
        return {"ms": round(fetch_ms(client, url)), "cpu_ms": round(server.cpu_ms() - before)}


def slowest(found: Mapping[str, tuple[float, float]]) -> dict[str, Any]:
    return {
        "slowest_ms": max(ms for ms, _ in found.values()),
        "slowest_page": max(found, key=found.__getitem__),
        "most_cpu_ms": max(cpu for _, cpu in found.values()),
        "pages_ms": {name: round(ms) for name, (ms, _) in found.items()},
        "pages_cpu_ms": {name: round(cpu) for name, (_, cpu) in found.items()},
    }


def measure(students: int) -> dict[str, Any]:
    from quizbank.accounts.models import User
    from quizbank.answers.models import Answer
    from quizbank.dashboards import digests

    progress(f"Simulating {SIMULATED} students")
    course = big_course.simulate()
    instructor = course.memberships.instructors().get().user
    student = User.objects.order_by("-mastery__steps").exclude(mastery=None)[0]

    def reader(page: str) -> User:
        return student if page.startswith(("progress", "student's")) else instructor

    term_pages = term_pages_of(course, student)
    pages = pages_of(course, student) | term_pages
    export = {"export": f"/courses/{course.pk}/exports/gradebook.csv"}
    when_small = count_queries(pages | export, reader)
    progress(f"Copying them to make {students}")
    if copies := students // SIMULATED - 1:
        big_course.copy_class(copies)
    enrolled = list(course.memberships.students().values_list("user", flat=True))
    began = time.process_time()
    digests.refresh(enrolled)
    rebuilding = time.process_time() - began
    when_large = count_queries(pages | export, reader)
    figures: dict[str, Any] = {
        "students": len(enrolled),
        "answers": Answer.objects.count(),
        "assignments": course.quizzes.count() + course.homework.count(),
        "digests_from_nothing_cpu_s": rebuilding,
        "baseline_log_scan_ms": log_scan_ms(),
        "most_queries": max(when_large.values()),
        f"most_queries_with_{SIMULATED}_students": max(when_small.values()),
        "more_queries_with_more_students": [n for n in when_large if when_large[n] > when_small[n]],
        "cold": {name: cold(pages[name], instructor) for name in COLD_PAGES},
    }
    with Server() as server:
        found = time_pages(server, pages, reader)
        with closing(Client(server.port, signed_in_cookies(instructor))) as client:
            catching_up = []
            for _ in range(FETCHES):
                practise_a_little(course)
                catching_up.append(fetch_ms(client, pages["summary"]))
        found[f"summary, after {NEWLY_ACTIVE} students answer"] = statistics.median(catching_up), 0
    progress(f"Copying the quizzes to make {MANY_QUIZZES}")
    big_course.copy_quizzes(MANY_QUIZZES // big_course.QUIZZES - 1)
    with_many = count_queries(term_pages | export, reader)
    with Server() as server:
        figures[f"with_{MANY_QUIZZES}_quizzes"] = {
            "more_queries": [name for name in with_many if with_many[name] > when_large[name]],
            "export_queries": with_many["export"],
            **slowest(time_pages(server, term_pages, reader)),
        }
    return figures | slowest(found)


def main() -> None:
    parser = arguments(__doc__)
    sizes = range(SIMULATED, 5001, SIMULATED)
    parser.add_argument("--students", type=int, default=1000, choices=sizes, metavar="N")
    options = parser.parse_args()
    with scratch_site():
        report(measure(options.students), as_json=options.json)


if __name__ == "__main__":
    main()
