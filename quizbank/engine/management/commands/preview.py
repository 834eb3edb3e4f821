"""`quizbank preview`: print one variant of a template."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from quizbank.engine import DrawError, Template, TemplateError, draw
from quizbank.engine.expressions import did_you_mean
from quizbank.engine.files import load_file, template_files
from quizbank.engine.preview import as_data, as_markdown


class Command(BaseCommand):
    help = "Print one variant of a template, with its answers and solution."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("template", metavar="FILE_OR_ID", help="a file or a built-in id")
        parser.add_argument("--seed", type=int, default=0, help="which variant (default: 0)")
        parser.add_argument("--json", action="store_true", help="print JSON, not Markdown")
        parser.add_argument("--blind", action="store_true", help="leave out answers and solution")
        parser.add_argument(
            "--try",
            action="append",
            default=[],
            metavar="NAME=TEXT",
            help="mark TEXT as the answer to a part or step; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = _find(options["template"])
        try:
            template = load_file(path)
            if template.slips:
                raise TemplateError(template.slips)
            variant = draw(template, options["seed"], strict=True)
            shown = {"blind": options["blind"], "typed": _typed(options["try"], template)}
            if options["json"]:
                self.stdout.write(json.dumps(as_data(variant, **shown), indent=2))
            else:
                self.stdout.write(as_markdown(variant, **shown))
            return
        except TemplateError as error:
            faults = error.faults
        except DrawError as error:
            faults = (error.fault(options["seed"]),)
        lines = [fault.in_file(path) for fault in faults]
        self.stderr.write("\n".join(lines))
        if options["json"]:
            self.stdout.write(json.dumps({"faults": lines}, indent=2))
        sys.exit(1)


def _typed(tries: list[str], template: Template) -> dict[str, str]:
    names = [each.name for part in template.parts for each in (part, *part.steps)]
    typed = {}
    for name, equals, text in (each.partition("=") for each in tries):
        if not equals or name not in names:
            raise CommandError(f"--try takes NAME=TEXT, where NAME is one of {', '.join(names)}.")
        typed[name] = text
    return typed


def _find(file_or_id: str) -> Path:
    if Path(file_or_id).is_file():
        return Path(file_or_id)
    bank = {path.stem: path for path in template_files(Path(settings.FIXTURES_DIR, "questions"))}
    if file_or_id not in bank:
        raise CommandError(
            f"`{file_or_id}` is neither a file nor the id of a built-in template."
            + did_you_mean(file_or_id, bank)
        )
    return bank[file_or_id]
