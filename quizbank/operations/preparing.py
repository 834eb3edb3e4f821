import hashlib
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.utils.crypto import salted_hmac

from quizbank.bank.built_in import load_built_in_bank
from quizbank.operations.locks import preparing_alone
from quizbank.operations.models import KeyFingerprint
from quizbank.operations.schema import migrate

# django-htmx ships several builds, and compressing those that we do not use slows every start.
UNUSED_STATIC = ["htmax-*", "htmx-4*", "htmx-2.js", "ext", "*.md"]


def prepare_site(*, new_key: bool = False) -> None:
    """Bring the database, the built-in bank and the static files up to this release."""
    with preparing_alone():
        migrate()
        if connection.vendor == "postgresql":
            agree_on_key(replace=new_key)
        with ThreadPoolExecutor(1) as beside:  # compressing lets go of the interpreter
            collecting = beside.submit(collect_static_files)
            load_built_in_bank(settings.FIXTURES_DIR)
            collecting.result()


def collect_static_files() -> None:
    """Django would compress them all again, even if none had changed."""
    sources = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(UNUSED_STATIC), key=itemgetter(0)):
            sources.update(name.encode() + Path(storage.path(name)).read_bytes())
    note = Path(settings.STATIC_ROOT, "collected.txt")
    if not note.exists() or note.read_text() != sources.hexdigest():
        note.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC)
        note.write_text(sources.hexdigest())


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
