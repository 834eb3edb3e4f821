"""CPU time to grade one typed answer, beside the standard library's parsing of a decimal."""

import random
import statistics
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from benchmarks.harness import arguments, p95, progress, report
from grading import grade_formula, grade_number

Job = Callable[[], object]

TARGETS_US = {"plain_decimal": 12, "expression": 100, "formula": 2000, "slowest_refusal": 10_000}

# Each # becomes a fresh number, so that no two answers are alike.
EXPRESSIONS = [
    "#/#",
    "(#+#)/#",
    "2*0.#*0.#/(0.#+0.#)",
    "1-0.#²-0.#²",
    "1/(1+e^-0.#)",
    "sqrt(#^2+#^2)",
    "#.#×10^-3",
    r"\frac{#}{#}",
    "-(1/#)log2(1/#)-(1/#)log2(1/#)",
]
# All are right, which is the slow case: a wrong formula stops at the first point.
FORMULAS = [
    ("#(K+1)-1", "#*K+#-1", ["K"]),
    ("#CK(m-1)+C-1", "#*C*K*m-#*C*K+C-1", ["C", "K", "m"]),
    ("#p(1-p)", "#*(1-p**2-(1-p)**2)/2", ["p"]),
    ("#PR/(P+R)", "#/(1/P+1/R)", ["P", "R"]),
    ("2^(K+1)-#", "2*(2**K-1)+2-#", ["K"]),
    ("#e^z/(1+e^z)", "#/(1+exp(-z))", ["z"]),
    ("ln(#p)-ln(1-p)", "ln(#*p/(1-p))", ["p"]),
]
PAST_THE_LIMITS = [
    "9^9^9^9",
    "1e999999999",
    "exp(exp(100))",
    "(" * 200 + "1" + ")" * 200,
    "1+" * 249 + "1",
    "½" * 500,
    "9" * 500,
    "1" * 1_000_000,
    "*".join(["999^99"] * 60),
]


def cpu_us(job: Job, repeats: int) -> float:
    """Repeats spread the cost of reading the clock. The grader caches no typed text."""
    start = time.thread_time_ns()
    for _ in range(repeats):
        job()
    return (time.thread_time_ns() - start) / repeats / 1000


def times_us(name: str, jobs: list[Job], repeats: int) -> list[float]:
    progress(f"timing {name}")
    return [cpu_us(job, repeats) for job in jobs]


def number_job(typed: str, rng: random.Random) -> Job:
    return partial(grade_number, typed, key=f"{rng.random():.12f}", tolerance="0.01")


def expression_jobs(rng: random.Random) -> list[Job]:
    jobs = []
    for pattern in EXPRESSIONS * 60:
        first, *rest = pattern.split("#")
        jobs.append(number_job(first + "".join(f"{rng.randint(2, 99)}{on}" for on in rest), rng))
    return jobs


def formula_jobs() -> list[Job]:
    return [
        partial(grade_formula, typed.replace("#", n), key=key.replace("#", n), symbols=symbols)
        for n in map(str, range(2, 32))
        for typed, key, symbols in FORMULAS
    ]


def expect(jobs: list[Job], *statuses: str) -> list[Job]:
    """A timing means nothing if the answer took another path than the one that is named."""
    for job in jobs:
        if getattr(job(), "status", None) not in statuses:
            raise SystemExit(f"{job} is not {' or '.join(statuses)}")
    return jobs


def measure() -> dict[str, object]:
    rng = random.Random(0)
    decimals = [f"{rng.uniform(-20, 20):.{rng.randint(0, 4)}f}" for _ in range(1000)]
    plain = expect([number_job(typed, rng) for typed in decimals], "correct", "incorrect")
    expressions = expect(expression_jobs(rng), "correct", "incorrect")
    refusals = [number_job(typed, rng) for typed in PAST_THE_LIMITS]
    refusals += [partial(grade_formula, typed, key="K", symbols=["K"]) for typed in PAST_THE_LIMITS]
    samples = {
        "baseline_fraction": times_us("Fraction", [partial(Fraction, d) for d in decimals], 20),
        "plain_decimal": times_us("plain decimals", plain, 20),
        "expression": times_us("expressions", expressions, 5),
        "formula": times_us("formulas", expect(formula_jobs(), "correct"), 1),
    }
    medians = {name: statistics.median(times) for name, times in samples.items()}
    medians["slowest_refusal"] = max(times_us("refusals", expect(refusals, "invalid"), 3))
    return {
        **{f"{name}_us": round(value, 1) for name, value in medians.items()},
        "p95_us": {name: round(p95(times), 1) for name, times in samples.items()},
        "targets_us": TARGETS_US,
        "meets_targets": all(medians[name] <= target for name, target in TARGETS_US.items()),
    }


if __name__ == "__main__":
    as_json = arguments(__doc__).parse_args().json
    report(measure(), as_json=as_json)
