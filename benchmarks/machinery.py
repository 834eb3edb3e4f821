"""Whether each short cut pays: the CPU of a hall's pages with all of them, and without each.

A student asks for the quiz's page and the paper, saves an answer and, once graded, opens the
results. Each does so in every way, in turns, through the real views but with no socket.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from functools import partial
from random import Random
from statistics import median
from typing import Any
from unittest.mock import patch

from django.db import models
from django.test import Client

from benchmarks import harness
from benchmarks.hall.setting_up import enrol, publish_quiz

Way = Callable[[], AbstractContextManager[Any]]


def ways() -> dict[str, Way]:
    from quizbank.quizzes.views import results
    from quizbank.site import fields, fragments, paths
    from quizbank.site.sql import loading, queries, rows

    def fetch(model: Any, key: Any) -> Any:
        return next(iter(model._default_manager.filter(pk=key)), None)

    def update(row: Any, changes: dict[str, Any], **expected: Any) -> bool:
        vars(row).update(changes)
        return bool(type(row)._default_manager.filter(pk=row.pk, **expected).update(**changes))

    def run(query: Any, ids: tuple[int, ...]) -> list[Any]:
        return list(query.build(*ids))

    swap, plain_load = patch.multiple, vars(models.Model)["from_db"]
    return {
        "with_all": nullcontext,
        "without_compiled_queries": partial(swap, queries.Compiled, run=run),
        "without_rows_by_key": partial(swap, rows, fetch=fetch, update=update),
        "without_quick_loading": partial(swap, loading.QuickToLoad, from_db=plain_load),
        "without_kept_fractions": partial(swap, fields, exact=Fraction),
        "without_kept_fragments": partial(swap, results, common_fragment=fragments.fragment),
        "without_kept_paths": partial(swap, paths, _with_blanks=paths._with_blanks.__wrapped__),
    }


def sit(cookies: dict[str, str], quiz_id: int, order: dict[str, Way]) -> dict[str, float]:
    """Seconds of CPU, by way."""
    client, spent = Client(headers={"Host": "127.0.0.1"}), defaultdict[str, float](float)
    client.cookies.load(cookies)

    def each_way() -> Iterator[None]:
        for name, way in order.items():
            with way():
                began = time.process_time()
                yield
                spent[name] += time.process_time() - began

    paper = client.post(f"/quizzes/{quiz_id}/start/")["Location"]
    for seconds, _ in enumerate(each_way(), 1):
        change = {"changes": [{"position": 0, "seconds": seconds}]}
        pages = [client.get(f"/quizzes/{quiz_id}/"), client.get(paper)]
        pages.append(client.post(f"{paper}save", change, "application/json"))
        if any(page.status_code != 200 for page in pages):
            raise RuntimeError("a page of the sitting failed")
    client.post(f"{paper}save", {"submit": True}, "application/json")
    results = f"/quizzes/results/{paper.split('/')[-2]}/"
    client.get(results)  # which grades it
    for _ in each_way():
        if b"data-score" not in client.get(results).content:
            raise RuntimeError("the sitting has no score")
    return spent


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--students", type=int, default=200)
    options = parser.parse_args()
    with harness.scratch_site():
        from quizbank.quizzes.drawing_ahead import draw_some

        cohort = enrol("Machine learning", options.students)
        quiz_id = publish_quiz(cohort.course, time.time(), time.time() + 3600)
        while draw_some():
            pass
        rng, every = Random(0), list(ways().items())
        spent = [sit(each, quiz_id, dict(rng.sample(every, len(every)))) for each in cohort.cookies]
    # Not the mean, whose noise is larger than what a small piece buys.
    figures = {f"{name}_cpu_ms": 1000 * median(each[name] for each in spent) for name, _ in every}
    harness.report(figures, as_json=options.json)


if __name__ == "__main__":
    main()
