import atexit
import multiprocessing
import os
import signal

from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "quizbank.operations"

    def ready(self) -> None:
        if multiprocessing.current_process().name == "granian-worker":
            _stop_cleanly()


def _stop_cleanly() -> None:
    # Ctrl-C reaches every process, and granian then sends its workers SIGTERM as well.
    # A worker that handles both hangs until it is killed.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    # With every request answered, leave before the interpreter is taken apart: one of granian's
    # threads that calls into it then makes Rust panic.
    atexit.register(os._exit, 0)
