from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from quizbank.lti.forms import PlatformForm
from quizbank.lti.models import Platform
from quizbank.site.refusal import Refused


class Command(BaseCommand):
    help = "Register an LMS. For one that is registered, this corrects it and adds deployments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("issuer")
        parser.add_argument("--client-id", required=True)
        parser.add_argument("--deployment", required=True, action="append", help="may be repeated")
        for address in ("auth", "token", "keys"):
            parser.add_argument(f"--{address}-url", required=True)
        parser.add_argument("--services-url", help="where its courses are, if on another server")
        parser.add_argument("--audience", help="of requests for access, if not the token URL")
        parser.add_argument("--name", help="as people know it, such as Moodle")

    def handle(self, *, deployment: list[str], **options: Any) -> None:
        known = Platform.objects.filter(issuer=options["issuer"], client_id=options["client_id"])
        platform = known.first() or Platform()
        typed = {
            name: options.get(name) or getattr(platform, name) for name in PlatformForm.base_fields
        }
        typed["deployments"] = " ".join([*platform.deployments, *deployment])
        form = PlatformForm(typed, platform)
        if not form.is_valid():
            raise CommandError(form.first_fault())
        try:
            form.save()
        except Refused as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(f"{platform.name} is registered.")
