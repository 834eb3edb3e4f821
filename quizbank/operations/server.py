"""What `quizbank serve` becomes: granian, serving in lanes, from workers that share their code.

The code is loaded before they are forked, so nothing here may open the database or start a thread.
granian has no option for forking, so one line reaches into it. If a new release moves what it
touches, tests/operations/test_server.py fails.
"""

import gc
import logging
import os
import signal
import sys
from _thread import start_new_thread
from collections.abc import Callable
from functools import partial
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import WorkerProcess

FROM_A_TERMINAL = {signal.SIGINT, signal.SIGHUP}  # Ctrl-C, and closing it

# A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
sys.setswitchinterval(0.0005)
# One paper makes thousands of objects, and nearly all go without the collector's help.
gc.set_threshold(20_000)


def serve(load: Callable[[], object], host: str, port: int, workers: int) -> None:
    """`load` gives an RSGI application."""
    if sys.platform == "linux":  # elsewhere a fork is not safe, and each worker loads its own
        _share_with_workers(load)
    server = Granian(
        "quizbank",
        address=host,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        backlog=8192,
        backpressure=65_536,  # each lane has a lower limit, so that no crowd shuts saves out
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.warning,
        log_dictconfig={"loggers": {}},  # so that its lines join ours, and lose their secrets
    )
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    @server.on_startup
    def take_over() -> None:
        logging.getLogger("_granian").setLevel(logging.WARNING)
        stop = partial(_on_another_thread, server.signal_handler_interrupt)
        signal.signal(signal.SIGTERM, stop)
        signal.signal(signal.SIGINT, stop)
        # granian would take a closed terminal for an order to reload, and keep the port.
        signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else stop)

    server.serve(target_loader=load, wrap_loader=False)


def _on_another_thread(stop: Callable[[], None], *_: object) -> None:
    """`stop` takes a lock, which the code that a signal interrupts may hold. So may `threading`."""
    start_new_thread(stop, ())


def _share_with_workers(load: Callable[[], object]) -> None:
    # The collector writes to all that it looks at, which would give each worker a copy.
    gc.disable()
    load()
    gc.freeze()
    gc.enable()
    WorkerProcess._spawn_method = "fork"
    # A terminal signals every process, and granian then sends its workers SIGTERM as well.
    # A worker that handles both hangs until it is killed.
    os.register_at_fork(
        after_in_child=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, FROM_A_TERMINAL)
    )


def _load_site() -> object:
    handler = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)
    from quizbank.operations.intake import Intake

    return Intake(handler)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    serve(_load_site, sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
