"""Watches the workers: replaces one that dies, and stops them all when asked.

The process that loaded the site becomes this script once it has forked them. Had it stayed as it
was, it would hold a third copy of every page of memory that they write to. So import little here.

    supervisor.py PID,PID COMMAND...      where COMMAND starts one more worker
"""

import os
import signal
import sys
import time

STOPS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}
# These stay blocked and are taken one at a time, so none can interrupt the handling of another.
SIGNALS = {*STOPS, signal.SIGCHLD, signal.SIGALRM}
SECONDS_TO_FINISH = 10
SHORTEST_LIFE = 5  # seconds: a replacement that dies sooner would only die again


def supervise(workers: set[int], command: list[str]) -> int:
    """Returns the status to exit with."""
    replaced_at: dict[int, float] = {}
    while True:
        received = signal.sigwait(SIGNALS)
        under_nohup = received == signal.SIGHUP and signal.getsignal(received) == signal.SIG_IGN
        if received in STOPS and not under_nohup:
            return stop(workers)
        for worker in ended(workers):
            if time.monotonic() - replaced_at.pop(worker, float("-inf")) < SHORTEST_LIFE:
                print("A worker keeps dying, so the server is stopping.", file=sys.stderr)
                stop(workers)
                return 1
            print(f"Worker {worker} has died, and is being replaced.", file=sys.stderr)
            workers.add(replacement := os.posix_spawn(command[0], command, os.environ))
            replaced_at[replacement] = time.monotonic()


def ended(workers: set[int]) -> set[int]:
    """Those that have ended, which are taken out of `workers`."""
    gone = {worker for worker in workers if os.waitpid(worker, os.WNOHANG)[0]}
    workers -= gone
    return gone


def stop(workers: set[int]) -> int:
    for worker in workers:
        os.kill(worker, signal.SIGTERM)
    signal.alarm(SECONDS_TO_FINISH)
    while workers:
        if signal.sigwait(SIGNALS) == signal.SIGALRM:
            for worker in workers:
                print(f"Worker {worker} did not finish in time, and is killed.", file=sys.stderr)
                os.kill(worker, signal.SIGKILL)
        ended(workers)
    return 0


if __name__ == "__main__":
    sys.exit(supervise({int(pid) for pid in sys.argv[1].split(",")}, sys.argv[2:]))
