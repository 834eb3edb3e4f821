"""What `quizbank serve` becomes: granian, with the code loaded before its workers are forked.

The workers then share most of its memory. Nothing here may open the database or start a thread.
"""

import gc
import os
import signal
import sys
from importlib import import_module

from django.conf import settings
from granian.cli import entrypoint
from granian.server.mp import WorkerProcess

if __name__ == "__main__":
    if sys.platform == "linux":  # elsewhere a fork is not safe, and each worker loads its own
        # The collector writes to all that it looks at, which would give each worker a copy.
        gc.disable()
        import_module("quizbank.wsgi")
        import_module(settings.ROOT_URLCONF)
        gc.freeze()
        gc.enable()
        WorkerProcess._spawn_method = "fork"  # granian has no option for it
        # Ctrl-C reaches every process, and granian then sends its workers SIGTERM as well.
        # A worker that handles both hangs until it is killed.
        os.register_at_fork(
            after_in_child=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        )
    entrypoint()
