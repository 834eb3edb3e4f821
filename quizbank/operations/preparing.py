from django.conf import settings
from django.core.management import call_command

from quizbank.bank.built_in import load_built_in_bank

# django-htmx ships several builds, and compressing those that we do not use slows every start.
UNUSED_STATIC = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "*.md"]


def prepare_site() -> None:
    """Bring the database, the built-in bank and the static files up to this release."""
    call_command("migrate", verbosity=0)
    load_built_in_bank(settings.FIXTURES_DIR)
    call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC)
