from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizbank.site import periodic
from quizbank.site.logs import in_one_line


class Command(BaseCommand):
    help = "Do the periodic work once: grade ended attempts, send waiting mail, and so on."

    def handle(self, **_: Any) -> None:
        failures = []
        for job in periodic.jobs:
            try:
                while job.run():
                    pass
            except Exception as error:
                failures.append(f"{job.work.__name__} failed: {in_one_line(error)}")
        if failures:
            raise CommandError("\n".join(failures))
