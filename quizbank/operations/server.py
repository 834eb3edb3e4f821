"""What `quizbank serve` becomes: granian, serving in lanes, from workers that share their code.

The code is loaded before they are forked, so nothing here may open the database or start a thread.
granian has no option for lanes or for forking, so two lines reach into it. If a new release moves
what they touch, tests/operations/test_server.py fails.
"""

import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.mp import WorkerProcess
from granian.wsgi import impl as granian_wsgi

from quizbank.site.lanes import Lanes

FROM_A_TERMINAL = {signal.SIGINT, signal.SIGHUP}  # Ctrl-C, and closing it

lanes = Lanes()


class InLanes(granian_wsgi.ThreadingWSGIApp):
    """granian's threads only take requests in. The lanes' threads answer them."""

    def on_request(self, proto: Any, scope: Any) -> None:
        lanes.queue(scope, partial(super().on_request, proto, scope))


granian_wsgi.ThreadingWSGIApp = InLanes  # type: ignore[misc]
# A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
sys.setswitchinterval(0.0005)
# One paper makes thousands of objects, and nearly all go without the collector's help.
gc.set_threshold(20_000)


def serve(load: Callable[[], WSGIApplication], host: str, port: int, workers: int) -> None:
    if sys.platform == "linux":  # elsewhere a fork is not safe, and each worker loads its own
        _share_with_workers(load)
    server = Granian(
        "quizbank",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=64,  # made as needed, and only to take requests in
        backlog=8192,
        backpressure=4096,  # requests that may wait in one worker, before more get status 503
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,  # it would warn of that many threads
        log_dictconfig={"loggers": {}},  # so that its lines join ours, and lose their secrets
    )
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    @server.on_startup
    def take_over() -> None:
        logging.getLogger("_granian").setLevel(logging.WARNING)
        # granian would take a closed terminal for an order to reload, and keep the port.
        stop = signal.getsignal(signal.SIGTERM)
        signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else stop)

    server.serve(target_loader=load, wrap_loader=False)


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


def _load_site() -> WSGIApplication:
    from quizbank.wsgi import application

    import_module(settings.ROOT_URLCONF)
    return application


if __name__ == "__main__":
    serve(_load_site, sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
