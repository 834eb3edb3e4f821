"""The `quizbank` command, and its twin `python manage.py`."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    # Our matrices are tiny, so a pool of BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    execute_from_command_line()
