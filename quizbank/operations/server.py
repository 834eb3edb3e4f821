"""The processes of `quizbank serve`: workers that share their code, with granian embedded.

The code is loaded before they are forked, so loading may not open the database or start a thread.
"""

import asyncio
import atexit
import ctypes
import gc
import logging
import os
import resource
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

import uvloop
from granian.constants import HTTPModes
from granian.log import LogLevels
from granian.server.embed.asyncio import Server

from quizbank.operations import supervisor
from quizbank.site import periodic

REPLACEMENT = "QUIZBANK_REPLACEMENT_WORKER"  # in the environment
CAN_FORK = sys.platform == "linux"  # elsewhere a fork is not safe, nor a port shared evenly

# For mallopt: M_ARENA_MAX, M_MMAP_THRESHOLD and M_TRIM_THRESHOLD. Left alone, glibc keeps a heap
# for each thread, and in each the 19 MiB that a password took.
RETURN_MEMORY = {-8: 1, -3: 2**20, -1: 2**21}


def is_replacement() -> bool:
    """Whether the supervisor has run the server's command again, for a worker that died."""
    return REPLACEMENT in os.environ


def serve(load: Callable[[], Any], host: str, port: int, workers: int) -> NoReturn:
    """`load` gives an RSGI application."""
    _tune_process()
    # The collector writes to all that it looks at, which would give each worker a copy.
    gc.disable()
    application = load()
    gc.freeze()
    gc.enable()
    if not CAN_FORK:
        _work(application, host, port, supervisor.STOPS)
    # A terminal signals every process. Workers leave that to the supervisor.
    signal.pthread_sigmask(signal.SIG_BLOCK, supervisor.SIGNALS)
    if is_replacement():
        _work(application, host, port, {signal.SIGTERM})
    cores, forked = sorted(os.sched_getaffinity(0)), []
    for number in range(workers):
        if child := os.fork():
            forked.append(child)
            continue
        if workers == len(cores):  # its threads hand the interpreter over sooner on one core
            os.sched_setaffinity(0, {cores[number]})
        _work(application, host, port, {signal.SIGTERM})
    script = [sys.executable, "-IS", supervisor.__file__, ",".join(map(str, forked))]
    os.execve(
        sys.executable,
        [*script, sys.executable, *sys.orig_argv[1:]],
        os.environ | {REPLACEMENT: "1"},
    )


def _tune_process() -> None:
    # A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    # By default the collector keeps going over the whole bank, to find what requests left behind.
    gc.set_threshold(10_000)
    # Each student holds a connection open, and the usual allowance is 1,024 files.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError):  # some systems allow fewer than they report
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    if hasattr(glibc := ctypes.CDLL(None), "malloc_trim"):
        for parameter, value in RETURN_MEMORY.items():
            glibc.mallopt(parameter, value)
        periodic.schedule(lambda: glibc.malloc_trim(0), seconds=3)  # the gaps within the heap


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

    uvloop.run(run())
    # Once the lanes' threads have finished. A thread of granian can panic in the teardown.
    atexit.register(os._exit, 0)
    sys.exit()
