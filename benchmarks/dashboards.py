"""Times every dashboard page of a course of 1,000 students and 1,000,000 answers.

A term is simulated for 50 students, through the real grader and mastery model, and then copied
in SQL. Pages are fetched from the real server on loopback. Each figure is the median of five.
"""

import statistics
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import timedelta
from random import Random
from typing import Any

from benchmarks.harness import (
    Client,
    Server,
    arguments,
    progress,
    report,
    scratch_site,
    signed_in_cookies,
)

SIMULATED = 50
ANSWERS_A_STUDENT = 1000
FETCHES = 5
NEWLY_ACTIVE = 50


def copy_class(copies: int) -> None:
    """Add copies of every student and all of their work, interleaved as a real log would be."""
    from django.db import connection, transaction
    from django.db.models import Max

    from quizbank.accounts.models import User
    from quizbank.answers.models import Answer, Mastery, ServedVariant
    from quizbank.courses.models import Membership
    from quizbank.quizzes.models import Attempt, Question

    models: list[Any] = [User, Membership, Mastery, ServedVariant, Attempt, Question, Answer]
    last = {model: model.objects.aggregate(last=Max("pk"))["last"] for model in models}
    only = {User: "WHERE role = 'student'", Membership: "WHERE role = 'student'"}

    def copied(field: Any) -> str:
        column, target = f'"{field.column}"', field.related_model or field.model
        if (field.primary_key or field.is_relation) and target in last:
            return f"{last[target]} + {column} * {copies} + copy"
        personal = {"email": f"copy || {column}", "name": f"{column} || '-' || copy"}
        return personal.get(field.name, column) if field.model is User else column

    numbers = " UNION ALL ".join(f"SELECT {copy} AS copy" for copy in range(copies))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -500000")
        for model in models:
            fields, table = model._meta.concrete_fields, model._meta.db_table
            columns = ", ".join(f'"{field.column}"' for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {', '.join(map(copied, fields))} "
                f"FROM {table} CROSS JOIN ({numbers}) {only.get(model, '')}"
            )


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


def count_queries(pages: Mapping[str, str], reader: Callable[[str], Any]) -> int:
    """The most that any page makes, once the process's caches are warm."""
    from django.db import connection
    from django.test import Client as InProcessClient
    from django.test.utils import CaptureQueriesContext

    most = 0
    for name, url in pages.items():
        if ", " not in name:
            client = InProcessClient(SERVER_NAME="localhost")
            client.force_login(reader(name))
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            most = max(most, len(queries))
    return most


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
        served, now = place.user.variants.filter(in_quiz=False).latest("pk"), timezone.now()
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


def measure(students: int) -> dict[str, Any]:
    from django.utils import timezone

    from quizbank.accounts.models import Role, User
    from quizbank.answers.models import Answer
    from quizbank.dashboards import digests
    from quizbank.demo.term import simulate_term

    progress(f"Simulating {SIMULATED} students")
    instructor = User.objects.create(name="Instructor", email="i@example.org", role=Role.INSTRUCTOR)
    course = simulate_term(
        instructor, SIMULATED, SIMULATED * ANSWERS_A_STUDENT, timezone.now(), Random(1), a_pool=4
    )
    student = User.objects.order_by("-mastery__steps").exclude(mastery=None)[0]

    def reader(page: str) -> User:
        return student if page == "progress" else instructor

    pages = pages_of(course, student)
    queries_when_small = count_queries(pages, reader)
    progress(f"Copying them to make {students}")
    if copies := students // SIMULATED - 1:
        copy_class(copies)
    enrolled = list(course.memberships.students().values_list("user", flat=True))
    began = time.process_time()
    digests.refresh(enrolled)
    rebuilding = time.process_time() - began
    figures: dict[str, Any] = {
        "students": len(enrolled),
        "answers": Answer.objects.count(),
        "digests_from_nothing_cpu_s": rebuilding,
        "baseline_log_scan_ms": log_scan_ms(),
        "most_queries": count_queries(pages, reader),
        f"most_queries_with_{SIMULATED}_students": queries_when_small,
    }
    times, cpu = {}, {}
    with Server() as server:
        for name, url in pages.items():
            with closing(Client(server.port, signed_in_cookies(reader(name)))) as client:
                times[name], cpu[name] = medians(server, client, url)
            progress(f"{name}: {times[name]:.0f} ms, {cpu[name]:.0f} ms of CPU")
        with closing(Client(server.port, signed_in_cookies(instructor))) as client:
            catching_up = []
            for _ in range(FETCHES):
                practise_a_little(course)
                catching_up.append(fetch_ms(client, pages["summary"]))
        times[f"summary, after {NEWLY_ACTIVE} students answer"] = statistics.median(catching_up)
    return figures | {
        "slowest_ms": max(times.values()),
        "slowest_page": max(times, key=times.__getitem__),
        "most_cpu_ms": max(cpu.values()),
        "pages_ms": {name: round(ms) for name, ms in times.items()},
    }


def main() -> None:
    parser = arguments(__doc__)
    sizes = range(SIMULATED, 5001, SIMULATED)
    parser.add_argument("--students", type=int, default=1000, choices=sizes, metavar="N")
    options = parser.parse_args()
    with scratch_site():
        report(measure(options.students), as_json=options.json)


if __name__ == "__main__":
    main()
