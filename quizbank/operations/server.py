"""What `quizbank serve` becomes: workers that share their code, each with granian embedded in it.

The code is loaded before they are forked, so loading may not open the database or start a thread.
"""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.constants import HTTPModes
from granian.log import LogLevels
from granian.server.embed.asyncio import Server

from quizbank.operations import supervisor

REPLACEMENT = "QUIZBANK_REPLACEMENT_WORKER"  # in the environment, for the supervisor's command


def serve(load: Callable[[], Any], host: str, port: int, workers: int) -> NoReturn:
    """`load` gives an RSGI application."""
    # A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    # The collector writes to all that it looks at, which would give each worker a copy.
    gc.disable()
    application = load()
    gc.freeze()
    # One paper makes thousands of objects, and nearly all go without the collector's help.
    gc.set_threshold(20_000)
    gc.enable()
    if sys.platform != "linux":  # a fork is not safe there, and a port cannot be shared evenly
        _work(application, host, port, supervisor.STOPS)
    # A terminal signals every process. Workers leave that to the supervisor.
    signal.pthread_sigmask(signal.SIG_BLOCK, supervisor.SIGNALS)
    if REPLACEMENT in os.environ:
        _work(application, host, port, {signal.SIGTERM})
    forked = [os.fork() or _work(application, host, port, {signal.SIGTERM}) for _ in range(workers)]
    script = [sys.executable, "-IS", supervisor.__file__, ",".join(map(str, forked))]
    os.execve(sys.executable, [*script, *sys.orig_argv], os.environ | {REPLACEMENT: "1"})


def _work(application: Any, host: str, port: int, stops: set[signal.Signals]) -> NoReturn:
    async def run() -> None:
        server = Server(
            application,
            address=host,
            port=port,
            http=HTTPModes.http1,
            websockets=False,
            backlog=8192,
            backpressure=65_536,  # each lane has a lower limit, so that no crowd shuts saves out
            log_level=LogLevels.error,
            log_dictconfig={"loggers": {}},  # so that its lines join ours, and lose their secrets
        )
        logging.getLogger("_granian").setLevel(logging.ERROR)
        for stop in stops:
            asyncio.get_running_loop().add_signal_handler(stop, server.stop)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, stops)
        await server.serve()

    asyncio.run(run())
    sys.exit()


def _load_site() -> Any:
    handler = get_wsgi_application()
    import_module(settings.ROOT_URLCONF)
    from quizbank.operations.intake import Intake

    return Intake(handler)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizbank.settings")
    serve(_load_site, sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
