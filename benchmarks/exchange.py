"""A big roster in and a big log out, through the real server."""

import csv
import io
import re
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from benchmarks import harness
from benchmarks.harness import Client, Server, progress

ANSWERS_A_VARIANT = 2
STALL_SECONDS = 5


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--rows", type=int, default=5000, help="in the roster")
    parser.add_argument("--answers", type=int, default=1_000_000)
    parser.add_argument("--students", type=int, default=2000, help="who gave those answers")
    options = parser.parse_args()
    with harness.scratch_site():
        progress(f"Logging {options.answers:,} answers")
        course_id, cookies = _course_with_answers(options.students, options.answers)
        with Server() as server, closing(Client(server.port, cookies)) as client:
            figures: dict[str, Any] = {"answers": options.answers}
            figures |= _roster(client, course_id, options.rows)
            _warm_up(server, cookies, course_id)
            figures["idle_request_p95_ms"] = harness.p95([_request_ms(server) for _ in range(100)])
            for ending in ("csv", "xlsx"):
                progress(f"Exporting them as {ending}")
                path = f"/courses/{course_id}/exports/answers.{ending}"
                found = _export(server, cookies, path)
                if found.pop("rows") != options.answers:
                    raise RuntimeError(f"the {ending} file does not hold every answer")
                figures |= {f"{ending}_{name}": value for name, value in found.items()}
            client.close()  # the server has dropped the idle connection
            for what in ("gradebook", "mastery"):
                began = time.perf_counter()
                client.get(f"/courses/{course_id}/exports/{what}.xlsx")
                figures[f"{what}_seconds"] = time.perf_counter() - began
        figures["baseline_bare_csv_seconds"] = _bare_dump()
    harness.report(figures, as_json=options.json)


def _course_with_answers(students: int, answers: int) -> tuple[int, dict[str, str]]:
    """The log is made in SQL, as copies of one row with other people and other typed text."""
    from django.db import connection, transaction
    from django.utils import timezone

    from quizbank.accounts.models import Role, User
    from quizbank.answers.models import Answer, ServedVariant
    from quizbank.bank.models import Version
    from quizbank.courses.enrolment import create_course
    from quizbank.courses.models import Membership

    instructor = User.objects.create(email="i@example.org", name="I", role=Role.INSTRUCTOR)
    course = create_course("Benchmark", instructor)
    people = User.objects.bulk_create(
        User(email=f"member{n}@example.org", name=f"Member {n}") for n in range(students)
    )
    Membership.objects.bulk_create(Membership(course=course, user=user) for user in people)
    version, now = Version.objects.earliest("pk"), timezone.now()
    served = ServedVariant.objects.create(
        student=instructor, version=version, record={}, served_at=now
    )
    about = {"template": version.template, "topic": version.topic, "status": "incorrect"}
    Answer.objects.create(variant=served, student=instructor, answered_at=now, score=0.5, **about)

    def copy(model: Any, count: int, **changed: str) -> None:
        table = model._meta.db_table
        columns = [field.column for field in model._meta.fields if not field.primary_key]
        values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
        names = ", ".join(f'"{column}"' for column in columns)
        connection.cursor().execute(
            f"WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted "
            f"LIMIT {count}) INSERT INTO {table} ({names}) SELECT {values} "
            f"FROM (SELECT * FROM {table} LIMIT 1), counted"
        )

    variant = f"n / {ANSWERS_A_VARIANT}"
    with transaction.atomic():
        copy(
            ServedVariant,
            answers // ANSWERS_A_VARIANT + 1,
            student_id=f"{people[0].pk} + n % {students}",
        )
        copy(
            Answer,
            answers,
            variant_id=f"{served.pk + 1} + {variant}",
            student_id=f"{people[0].pk} + {variant} % {students}",
            part=f"'part' || (n % {ANSWERS_A_VARIANT})",
            typed="(n % 9973) || '/' || (n % 97 + 1)",
            value="round((n % 9973) * 1.0 / (n % 97 + 1), 4)",
            answered_at="datetime(1780000000 + n, 'unixepoch')",
            step="n + 1",
            effective_at="answered_at",
        )
    return course.pk, harness.signed_in_cookies(instructor)


def _roster(client: Client, course_id: int, rows: int) -> dict[str, float]:
    from quizbank.courses.models import RosterLine

    lines = (f'"Family{n}, Given",{n},S{n},new{n}@example.org,A\n' for n in range(rows))
    text = "Student,ID,SIS User ID,SIS Login ID,Section\n" + "".join(lines)
    figures: dict[str, float] = {"roster_rows": rows}
    for name in ("roster_import_seconds", "roster_again_seconds"):
        began = time.perf_counter()
        page = client.post(f"/courses/{course_id}/roster/", {"pasted": text}).text
        seals = dict(re.findall(r'name="(people)" value="([^"]+)"', page))
        client.post(f"/courses/{course_id}/roster/invite/", seals)
        figures[name] = time.perf_counter() - began
        if RosterLine.objects.count() != rows:
            raise RuntimeError("the roster did not give one invitation a row")
    return figures


def _warm_up(server: Server, cookies: dict[str, str], course_id: int) -> None:
    """So that loading code into each worker is not counted as an export's memory."""
    for _ in range(20):
        with closing(Client(server.port, cookies)) as client:
            client.get(f"/courses/{course_id}/exports/")


def _export(server: Server, cookies: dict[str, str], path: str) -> dict[str, float]:
    """Meanwhile, watch the server's memory and how quickly it answers others."""
    before = server.pss_mib()
    memory, waits = [before], [_request_ms(server)]
    with TemporaryFile() as file, ThreadPoolExecutor(1) as pool:
        fetching = pool.submit(_fetch, server, cookies, path, file)
        while not fetching.done() or len(waits) < 2:
            memory.append(server.pss_mib())
            waits.append(_request_ms(server))
            time.sleep(0.1)
        return fetching.result() | {
            "file_mib": file.tell() / 2**20,
            "memory_growth_mib": max(memory) - before,
            "other_request_p95_ms": harness.p95(waits),
            "rows": sum(_row_counts(file, path)),
        }


def _fetch(server: Server, cookies: dict[str, str], path: str, file: IO[bytes]) -> dict[str, float]:
    """The reader stalls once, since a server that runs ahead of it would fill its own memory."""
    with closing(Client(server.port)) as client:
        began = time.perf_counter()
        client.connection.request(
            "GET", path, headers={"Cookie": f"sessionid={cookies['sessionid']}"}
        )
        response = client.connection.getresponse()
        file.write(response.read(1))
        first_byte = time.perf_counter() - began
        time.sleep(STALL_SECONDS)
        while chunk := response.read(2**16):
            file.write(chunk)
        return {
            "first_byte_ms": 1000 * first_byte,
            "seconds_with_stall": time.perf_counter() - began,
        }


def _row_counts(file: IO[bytes], path: str) -> Iterator[int]:
    file.seek(0)
    if path.endswith(".csv"):
        yield sum(1 for _ in islice(file, 1, None))
        return
    archive = zipfile.ZipFile(file)
    for name in archive.namelist():
        if "worksheets/" in name:
            yield archive.read(name).count(b"</row>") - 1


def _request_ms(server: Server) -> float:
    with closing(Client(server.port)) as client:
        began = time.perf_counter()
        client.get("/healthz")
        return 1000 * (time.perf_counter() - began)


def _bare_dump() -> float:
    """The log straight from SQLite into `csv`, with no joins, checks or server."""
    from django.db import connection

    began = time.perf_counter()
    rows = connection.connection.execute("SELECT * FROM answers_answer")
    while batch := rows.fetchmany(1000):
        csv.writer(io.StringIO()).writerows(batch)
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
