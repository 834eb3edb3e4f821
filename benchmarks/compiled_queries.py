"""Whether site/sql/queries.py pays: a sitting's CPU with its compiled queries, and with the ORM's.

Students take turns at the two ways. Each opens the hall's quiz, starts, gets the paper, submits and
opens the results, through the real views but with no socket.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.test import Client

from benchmarks import harness
from benchmarks.hall.setting_up import enrol, publish_quiz

WARMING_UP = 40  # sittings, in which each template is compiled


def sit(student: Any, quiz_id: int) -> None:
    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies.load(student)
    client.get(f"/quizzes/{quiz_id}/")
    paper = client.post(f"/quizzes/{quiz_id}/start/")["Location"]
    client.get(paper)
    client.post(f"{paper}save", {"submit": True}, "application/json")
    if b"data-score" not in client.get(f"/quizzes/results/{paper.split('/')[-2]}/").content:
        raise RuntimeError("the sitting has no score")


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    with harness.scratch_site():
        from quizbank.site.sql.queries import Compiled

        cohort = enrol("Machine learning", WARMING_UP + options.students)
        quiz_id = publish_quiz(cohort.course, time.time(), time.time() + 3600)
        for student in cohort.cookies[:WARMING_UP]:
            sit(student, quiz_id)
        spent: dict[str, float] = defaultdict(float)
        ways: dict[str, Callable[..., Any]] = {
            "compiled": Compiled.run,
            "orm": lambda query, ids: list(query.build(*ids)),
        }
        for number, student in enumerate(cohort.cookies[WARMING_UP:]):
            way = list(ways)[number % 2]
            Compiled.run = ways[way]  # type: ignore[method-assign]
            began = time.process_time()
            sit(student, quiz_id)
            spent[f"{way}_cpu_ms"] += 2000 * (time.process_time() - began) / options.students
    harness.report(spent, as_json=options.json)


if __name__ == "__main__":
    main()
