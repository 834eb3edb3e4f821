"""What `quizbank serve` becomes: granian, with the site loaded before its workers are forked.

The workers then share one copy of the code and of the compiled bank, and none starts cold.
"""

import gc
import os
import signal
import sys
from importlib import import_module

from django.conf import settings
from django.db import connection
from granian.cli import entrypoint
from granian.server.mp import WorkerProcess


def load_site() -> None:
    import_module("quizbank.wsgi")
    import_module(settings.ROOT_URLCONF)
    from quizbank.bank.catalogue import catalogue_for
    from quizbank.bank.versions import published

    for entry in catalogue_for(None).entries.values():
        if entry.built_in:
            published(entry.version_id)
    # No connection may be carried across a fork.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    # If the collector looked through all of this again, each worker would end up with a copy.
    gc.collect()
    gc.freeze()


if __name__ == "__main__":
    if sys.platform == "linux":  # elsewhere a fork is not safe, and each worker loads its own
        load_site()
        WorkerProcess._spawn_method = "fork"  # granian has no option for it
        # Ctrl-C reaches every process, and granian then sends its workers SIGTERM as well.
        # A worker that handles both hangs until it is killed.
        os.register_at_fork(
            after_in_child=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        )
    entrypoint()
