"""`quizbank check_templates`: run the publish check on template files."""

import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizbank.engine import Fault
from quizbank.engine.check import DEFAULT_DRAWS
from quizbank.engine.files import FileReport, check_file, template_files

DRAWS_WORTH_A_PROCESS = 4000


class Command(BaseCommand):
    help = "Run the publish check on template files; by default, on the built-in bank."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files or folders")
        parser.add_argument(
            "--draws", type=int, default=DEFAULT_DRAWS, help="draws of each (default: %(default)s)"
        )
        parser.add_argument("--json", action="store_true", help="print a JSON list")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["draws"] < 1:
            raise CommandError("--draws must be at least 1.")
        fixtures = Path(settings.FIXTURES_DIR)
        given = [Path(path) for path in options["files"]] or [fixtures / "questions"]
        found = (template_files(path) if path.is_dir() else [path] for path in given)
        paths = list(dict.fromkeys(path for each in found for path in each))
        if not paths:
            raise CommandError(f"There are no .yaml files in {', '.join(map(str, given))}.")

        reports: list[FileReport] = []
        for report in _check_all(paths, options["draws"], fixtures):
            report = _refuse_taken_id(report, reports)
            reports.append(report)
            self._note(f"[{len(reports)}/{len(paths)}] {report.path}: {_verdict(report)}")
            for fault in report.faults:
                (self.stderr if options["json"] else self.stdout).write(fault.in_file(report.path))
        if options["json"]:
            self.stdout.write(json.dumps([_as_json(report) for report in reports], indent=2))
        passed = sum(not report.faults for report in reports)
        self._note(f"{passed} of {len(reports)} templates passed.")
        if passed < len(reports):
            sys.exit(1)

    def _note(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)  # not in the colour of an error


def _check_all(paths: list[Path], draws: int, fixtures: Path) -> Iterator[FileReport]:
    check = partial(check_file, draws=draws, fixtures=fixtures)
    workers = min(os.cpu_count() or 1, len(paths), len(paths) * draws // DRAWS_WORTH_A_PROCESS)
    if workers < 2:
        yield from map(check, paths)
    else:
        with ProcessPoolExecutor(workers) as pool:
            yield from pool.map(check, paths)


def _refuse_taken_id(report: FileReport, earlier: list[FileReport]) -> FileReport:
    for other in earlier:
        if report.id is not None and report.id == other.id:
            taken = Fault(report.id_line, f"{other.path} has the id `{report.id}` too. Change one.")
            return replace(report, faults=(taken, *report.faults))
    return report


def _verdict(report: FileReport) -> str:
    return "refused" if report.faults else f"ok, {report.distinct_variants} distinct variants"


def _as_json(report: FileReport) -> dict[str, Any]:
    return {
        "id": report.id,
        "topic": report.topic,
        "tags": report.tags,
        "difficulty": report.difficulty,
        "steps": report.steps,
        "kinds": report.kinds,
        "distinct_variants": report.distinct_variants,
        "mistakes": report.mistakes,
        "faults": [fault.in_file(report.path) for fault in report.faults],
    }
