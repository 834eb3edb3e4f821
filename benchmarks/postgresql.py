"""A scratch PostgreSQL on loopback."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import free_port

_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), key=lambda p: float(p.parts[-3]))
PG_CTL = str(_debian[-1]) if _debian else shutil.which("pg_ctl")
PASSWORD = "scratch-cluster-password"


class Cluster:
    def __init__(self, folder: Path, *, durable: bool) -> None:
        self.folder, self.port, self.durable = folder, free_port(), durable
        self.url = f"postgresql://quizbank:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
        if self.owner:
            shutil.chown(folder, self.owner)

    def create(self) -> None:
        options = "--username=quizbank --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync"
        self._control("initdb", f"--options={options}")

    def start(self) -> None:
        # Without fsync it still survives its own crash, though not the machine's.
        # Autovacuum cannot see a test's uncommitted rows, so it would tell the planner that full
        # tables are empty, and a join would take minutes.
        for_tests = "" if self.durable else "-c fsync=off -c autovacuum=off"
        options = f"-h 127.0.0.1 -p {self.port} -k '' {for_tests}"
        self._control("start", "--log=log", f"--options={options}")

    def crash(self) -> None:
        self._control("stop", "--mode=immediate")

    def _control(self, *arguments: str) -> None:
        command = [str(PG_CTL), "--silent", "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.owner, check=True)


@contextlib.contextmanager
def scratch_cluster(*, durable: bool = False) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory(prefix="quizbank-postgresql-") as folder:
        cluster = Cluster(Path(folder), durable=durable)
        cluster.create()
        try:
            cluster.start()
            yield cluster
        finally:
            if (cluster.folder / "data/postmaster.pid").exists():
                cluster.crash()
