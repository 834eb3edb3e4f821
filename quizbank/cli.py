"""The `quizbank` command, and its twin `python manage.py`."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from quizbank.site.environment import SettingError
from quizbank.site.logs import in_one_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    # Our matrices are tiny, so a pool of BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # A command needs one connection, and a pool would hide why it could not be made.
        settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
        execute_from_command_line()
    except SettingError as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"The database cannot be used: {in_one_line(error)}")
    except KeyboardInterrupt:
        sys.exit(130)
