"""`python -m tests.support.postgresql make test` runs a command on a scratch PostgreSQL."""

import os
import signal
import subprocess
import sys

from benchmarks.postgresql import PG_CTL, scratch_cluster

if __name__ == "__main__":
    if PG_CTL is None:
        sys.exit("PostgreSQL is not installed.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the cluster is stopped
    with scratch_cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
