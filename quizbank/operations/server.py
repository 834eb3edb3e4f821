"""What `quizbank serve` becomes: granian, serving in lanes, from workers that share their code.

The code is loaded before they are forked, so nothing here may open the database or start a thread.
Two lines reach into granian: run tests/operations when its pinned version changes.
"""

import gc
import os
import signal
import sys
from functools import partial
from importlib import import_module
from typing import Any

from django.conf import settings
from granian.cli import entrypoint
from granian.server.mp import WorkerProcess
from granian.wsgi import impl as granian_wsgi

from quizbank.site.lanes import Lanes

lanes = Lanes()


class InLanes(granian_wsgi.ThreadingWSGIApp):
    """granian's threads only take requests in. The lanes' threads answer them."""

    def on_request(self, proto: Any, scope: Any) -> None:
        lanes.queue(scope, partial(super().on_request, proto, scope))


granian_wsgi.ThreadingWSGIApp = InLanes  # type: ignore[misc]  # granian has no option for it
# A save gives up the interpreter at each query, and would wait 5 ms each time to get it back.
sys.setswitchinterval(0.0005)
# One paper makes thousands of objects, and nearly all go without the collector's help.
gc.set_threshold(20_000)

if __name__ == "__main__":
    if sys.platform == "linux":  # elsewhere a fork is not safe, and each worker loads its own
        # The collector writes to all that it looks at, which would give each worker a copy.
        gc.disable()
        import_module("quizbank.wsgi")
        import_module(settings.ROOT_URLCONF)
        gc.freeze()
        gc.enable()
        WorkerProcess._spawn_method = "fork"  # nor for this
        # Ctrl-C reaches every process, and granian then sends its workers SIGTERM as well.
        # A worker that handles both hangs until it is killed.
        os.register_at_fork(
            after_in_child=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        )
    entrypoint()
