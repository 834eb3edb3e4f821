from collections.abc import Iterable

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils.crypto import salted_hmac

from quizbank.bank.built_in import load_built_in_bank
from quizbank.operations.locks import preparing_alone
from quizbank.operations.models import KeyFingerprint

# django-htmx ships several builds, and compressing those that we do not use slows every start.
UNUSED_STATIC = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "*.md"]

Migration = tuple[str, str]  # its app and its name


def prepare_site(*, new_key: bool = False) -> None:
    """Bring the database, the built-in bank and the static files up to this release."""
    with preparing_alone():
        refuse_newer(MigrationRecorder(connection).applied_migrations())
        call_command("migrate", verbosity=0)
        if connection.vendor == "postgresql":
            agree_on_key(replace=new_key)
        load_built_in_bank(settings.FIXTURES_DIR)
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC)


def known_migrations() -> set[Migration]:
    return set(MigrationLoader(None).disk_migrations)


def refuse_newer(applied: Iterable[Migration]) -> None:
    if set(applied) - known_migrations():
        raise CommandError("That database is from a newer Quizbank. Upgrade this one first.")


def agree_on_key(*, replace: bool) -> None:
    """A server with another key would sign out everyone who reached it."""
    digest = salted_hmac("key fingerprint", "", algorithm="sha256").hexdigest()
    if replace:
        KeyFingerprint.objects.all().delete()
    if KeyFingerprint.objects.get_or_create(pk=1, defaults={"digest": digest})[0].digest != digest:
        raise CommandError(
            "This database's servers use another secret key. Set QUIZBANK_SECRET_KEY to theirs "
            "(if they set none, it is the file secret-key in their data folder), or stop them all "
            "and start with --new-key, which signs everyone out."
        )
