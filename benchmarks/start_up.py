"""From `manage.py serve` to the first question served: on an empty data folder, and again.

The CPU time is that of all the server's processes. With --beside, each run is followed by one of
another checkout, such as an earlier release's.
"""

import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Client, Server


def start_twice(checkout: Path) -> Iterator[tuple[str, float]]:
    with tempfile.TemporaryDirectory(prefix="quizbank-benchmark-") as folder:
        env = {"QUIZBANK_DATA_DIR": folder, "DATABASE_URL": "", "QUIZBANK_URL": ""}
        for start in ("first_start", "restart"):
            began = time.monotonic()
            server = Server([checkout / ".venv/bin/python", checkout / "manage.py"], env=env)
            with server, closing(Client(server.port)) as visitor:
                if 'class="ask"' not in visitor.get("/").text:
                    raise RuntimeError("the front page has no question")
                yield f"{start}_s", time.monotonic() - began
                yield f"{start}_cpu_s", server.cpu_ms() / 1000


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--runs", type=int, default=5, help="the median is reported")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="after its `make setup`")
    args = parser.parse_args()
    checkouts = {"": harness.ROOT} | ({"beside_": args.beside.resolve()} if args.beside else {})
    runs = defaultdict(list)
    for _ in range(args.runs):
        for prefix, checkout in checkouts.items():
            for name, seconds in start_twice(checkout):
                runs[prefix + name].append(seconds)
    medians = {name: statistics.median(seconds) for name, seconds in runs.items()}
    harness.report(medians, as_json=args.json)


if __name__ == "__main__":
    main()
