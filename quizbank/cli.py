"""The `quizbank` command, and its twin `python manage.py`."""

import gc
import os
import sys
from contextlib import suppress

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.db import DatabaseError, OperationalError, ProgrammingError, connection

from quizbank import __version__
from quizbank.site.environment import SettingError
from quizbank.site.logs import in_one_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    # Our matrices are tiny, so a pool of BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # granian's allocator reads this as it is imported, and would otherwise keep what it has freed.
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,tcache:false,dirty_decay_ms:0")
    # A paper or a migration makes thousands of objects, and nearly all go without the collector.
    gc.set_threshold(20_000)
    try:
        _run(sys.argv[1:])
    except SettingError as error:
        sys.exit(str(error))
    except (OperationalError, ProgrammingError) as error:
        sys.exit(_no_site() or f"The database cannot be used: {in_one_line(error)}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    if arguments in (["--version"], ["version"]):
        print(f"Quizbank {__version__}")
    elif arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
    else:
        # A command needs one connection, and a pool would hide why it could not be made.
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
        execute_from_command_line()


def _overview() -> str:
    """Django's own would bury ours among forty others, `flush` included."""
    django.setup()
    lines = [
        f"  {name:<20}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if app.startswith("quizbank.")
    ]
    ending = "`help COMMAND` gives a command's options. `help --commands` also lists Django's."
    return "\n".join(["Commands:", *lines, "", ending])


def _no_site() -> str | None:
    """An empty database usually means that the command was run without the server's settings."""
    with suppress(DatabaseError):
        if not connection.introspection.table_names():
            return (
                f"The database {connection.settings_dict['NAME']} is empty. Start `quizbank serve` "
                "first, or run this as the server's user, with its settings."
            )
    return None
