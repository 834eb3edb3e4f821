"""Kill the server again and again in the middle of everything, and look for what was lost.

Students start a quiz, save, submit and open their results, over and over, while an instructor
regrades another quiz back and forth. After each kill with SIGKILL, and before anyone goes on:

- a start that was acknowledged has its attempt, and no attempt has only a part of its paper;
- each part holds the last text that was acknowledged, or a later one whose reply was cut off;
- a submitted attempt has ended, and a graded one has the score that its sheet deserves, and one
  logged answer a part;
- a regrade that was acknowledged has been made, and each has reached every attempt or none.

In the end, `rebuild` must find each student's mastery as it is. The status is 1 on any fault.
"""

import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from random import Random

from django.core.management import call_command
from django.db import connection

from benchmarks import harness
from benchmarks.drill import Actor, set_the_stage


def kill_in_the_middle(server: harness.Server, actors: list[Actor], seconds: float) -> None:
    stop = threading.Event()
    with ThreadPoolExecutor(len(actors)) as pool:
        running = [pool.submit(actor.act_until, stop, server.port) for actor in actors]
        for actor in actors:
            actor.answered.wait(60)
        time.sleep(seconds)
        server.kill()
        stop.set()
    for each in running:
        each.result()


def mastery_that_rebuild_changes() -> int:
    from quizbank.answers.models import Mastery

    def counts() -> set[tuple[int, int]]:
        return set(Mastery.objects.values_list("student", "steps"))

    before = counts()
    call_command("rebuild", stdout=StringIO())
    return len(before - counts())


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--students", type=int, default=16)
    options = parser.parse_args()
    rng, lost = Random(0), 0
    with harness.scratch_site():
        actors = set_the_stage(options.students)
        with harness.Server() as server:
            for kill in range(1, options.kills + 1):
                connection.close()  # so that the next start has to recover the database by itself
                kill_in_the_middle(server, actors, rng.uniform(0.3, 1.5))
                server.start()
                for loss in (loss for actor in actors for loss in actor.losses()):
                    harness.progress(loss)
                    lost += 1
                harness.progress(f"kill {kill}: {lost} lost")
        lost += mastery_that_rebuild_changes()
    done = sum((actor.done for actor in actors), Counter[str]())
    cut = sum((actor.cut for actor in actors), Counter[str]())
    figures = {
        "kills": options.kills,
        "acknowledged": done["save"],
        "lost": lost,
        "errors": sum(actor.errors for actor in actors),
        **{f"{what}s": done[what] for what in ("start", "grading", "regrade")},
        **{f"{what}s_cut_short": cut[what] for what in ("save", "start", "grading", "regrade")},
    }
    harness.report(figures, as_json=options.json)
    sys.exit(lost + figures["errors"] > 0)


if __name__ == "__main__":
    main()
