"""Exporting, importing and printing questions, beside drawing and rendering as many variants."""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from benchmarks.harness import report, scratch_site

SIZES = {"small": (1, 20), "large": (50, 20)}  # questions, and variants or papers of each


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    started = time.process_time()
    return work(), 1000 * (time.process_time() - started)


def measure(questions: int, count: int) -> dict[str, float]:
    from django.template.loader import render_to_string

    from quizbank.bank.models import Template
    from quizbank.courses.models import Course
    from quizbank.lms_files.incoming.files import read_moodle
    from quizbank.lms_files.outgoing.selection import Selection
    from quizbank.lms_files.outgoing.targets import TARGETS
    from quizbank.lms_files.printing import draw_set, open_papers
    from quizbank.quizzes.models import Item, Quiz

    quiz = Quiz.objects.create(course=Course.objects.create(name="Timing"), title="Timing")
    for template in Random(1).sample(list(Template.objects.order_by("slug")), questions):
        Item.objects.create(quiz=quiz, template=template)
    selection = Selection.of_quiz(quiz)

    def draw_and_render() -> list[str]:
        groups = selection.draw(count, Random(1))
        return [each.question() + each.solution() for group in groups for each in group.variants]

    def render(show: str) -> str:
        context = {"set": paper_set, "show": show, "papers": open_papers(paper_set)}
        return render_to_string(f"lms_files/{show}.html", context)

    ms = {}
    _, ms["baseline_draw_and_render"] = timed(draw_and_render)
    xml, ms["moodle"] = timed(partial(TARGETS["moodle"].export, selection, count, Random(1)))
    _, ms["qti"] = timed(partial(TARGETS["canvas"].export, selection, count, Random(1)))
    _, ms["import"] = timed(partial(read_moodle, xml, "gini"))
    paper_set, ms["draw_papers"] = timed(partial(draw_set, quiz, count, Random(1)))
    for show in ("papers", "key", "solutions"):
        _, ms[f"show_{show}"] = timed(partial(render, show))
    return ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    figures: dict[str, float] = {}
    with scratch_site():
        for size, (questions, count) in SIZES.items():
            print(f"{questions * count:,} variants", file=sys.stderr)
            figures |= {f"{size}_{k}_cpu_ms": ms for k, ms in measure(questions, count).items()}
    report(figures, as_json=as_json)


if __name__ == "__main__":
    main()
