"""A scratch PostgreSQL on loopback.

`python -m tests.support.postgresql make test` runs a command with DATABASE_URL pointing at one.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import free_port

_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda p: float(p.parts[-3]))
PG_CTL = str(_debian[-1]) if _debian else shutil.which("pg_ctl")
PASSWORD = "scratch-cluster-password"


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://quizbank:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        if self.owner:
            shutil.chown(folder, self.owner)

    def create(self):
        options = "--username=quizbank --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync"
        self._control("initdb", f"--options={options}")

    def start(self):
        # Without fsync it still survives its own crash, though not the machine's.
        # Autovacuum cannot see a test's uncommitted rows, so it would tell the planner that full
        # tables are empty, and a join would take minutes.
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off -c autovacuum=off"
        self._control("start", "--log=log", f"--options={options}")

    def crash(self):
        self._control("stop", "--mode=immediate")

    def _control(self, *arguments):
        command = [PG_CTL, "--silent", "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.owner, check=True)


@contextlib.contextmanager
def scratch_cluster():
    with tempfile.TemporaryDirectory(prefix="quizbank-postgresql-") as folder:
        cluster = Cluster(Path(folder))
        cluster.create()
        try:
            cluster.start()
            yield cluster
        finally:
            if (cluster.folder / "data/postmaster.pid").exists():
                cluster.crash()


if __name__ == "__main__":
    if PG_CTL is None:
        sys.exit("PostgreSQL is not installed.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the cluster is stopped
    with scratch_cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
