import subprocess
import sys

import pytest

from quizbank.engine.expressions import Expression, ExpressionError, LimitError, Run
from quizbank.engine.expressions.functions.registry import Function

from .helpers import evaluate

RUNAWAYS = [
    "9 ** 9 ** 9",
    "10 ** 60 * 10 ** 60",
    "1" * 5000,
    "'a' * 10 ** 10",
    "[0] * 10 ** 10",
    "range(10 ** 30)",
    "[[[0] * 1000] * 1000] * 1000",
    "[[a, a] for a in [[b] * 90 for b in [[0] * 90]]]",
    "['a' * 9000] * 9000",
    "[[[[[[[[[[1]]]]]]]]]]",
    "[0 for a in range(9999) for b in range(9999) if false]",
    "[sum(a) for a in [range(9000)] for b in a]",
    "[a + a for a in ['a' * 4000] for b in range(9000)]",
    "[1 for a in [range(9000)] for b in a if -1 in a]",
    "outer(range(9000), range(9000))",
    "transpose([range(4000)]) * array(range(4000))",
    "transpose([range(4000)]) @ [range(4000)]",
    "array([range(4000)])[[0] * 4000]",
    "identity(10 ** 6)",
    "diag(range(9000))",
    "identity(100) @ identity(100)",
    "inverse(identity(100))",
    "comb(10 ** 9, 10 ** 8)",
    "factorial(10 ** 9)",
    "product([10 ** 17] * 9000)",
    "round(1, 10 ** 9)",
    "join(range(9000), 'a' * 9000)",
    "where([true] * 9000, 'a' * 9000, '')",
    "linear(range(9000), 'x' * 9000)",
    "terms(range(4000), power='x' * 9000)",
    "integers(1, 2, size=(10 ** 5, 10 ** 5))",
    "choice([range(9000)], size=9000)",
    "ridge_weights([range(5000)], [1], 1)",
    "-" * 9000 + "1",
    "1" + "+1" * 4000,
    "2" + "**2" * 900,
    "(" * 900 + "1" + ")" * 900,
    "1 if 1 else " * 800 + "1",
    "1 + " * 10_000 + "1",
]

# In a process of its own, so that a failure cannot take the test run down with it.
CAPPED = """
import random, resource, sys, threading
from quizbank.engine.expressions import Drawing, Expression, ExpressionError, Run

def try_all():
    for source in sys.stdin.read().splitlines():
        try:
            Expression(source, [], may_sample=True).evaluate({}, Run(Drawing(random.Random(1))))
            print("ran", source[:60])
        except ExpressionError:
            print("refused")

resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
threading.stack_size(512 * 1024)
thread = threading.Thread(target=try_all)
thread.start()
thread.join()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's memory accounting")
def test_runaways_are_refused_under_a_cap_on_time_memory_and_stack(pytestconfig):
    result = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input="\n".join(RUNAWAYS),
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
        check=True,
    )
    *outcomes, kilobytes = result.stdout.splitlines()
    assert outcomes == ["refused"] * len(RUNAWAYS), result.stderr
    assert int(kilobytes) < 50_000


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os')",
        "open('file')",
        "eval('1')",
        "().__class__",
        "f'{(1).real}'",
        "'{{ (1).real }}'",
        "(lambda: 1)()",
        "(x := 1)",
        "[1 for x.y in [1]]",
        "[f(1) for f in [sqrt]]",
        "sqrt(**[1])",
        "integer(1, 2, rng=1)",
        "dot([1], [1], run=1)",
        "b'1'",
        "1j",
        "'\x00'",
    ],
)
def test_the_rest_of_python_is_out_of_reach(source):
    with pytest.raises(ExpressionError):
        Expression(source, [], may_sample=True)


def test_python_formatting_cannot_reach_attributes():
    with pytest.raises(ExpressionError, match="not a format"):
        evaluate("format(1, '{0.__class__}')")


def test_doubling_a_value_from_variable_to_variable_is_stopped():
    def double_forever(value):
        while True:
            value = evaluate("[x, x, x, x]", x=value)

    with pytest.raises(ExpressionError, match="too large"):
        double_forever([0])


def test_one_budget_covers_every_expression_of_a_run():
    expression, run = Expression("sum(range(9000))", []), Run()
    assert expression.evaluate({}, run) == 9000 * 8999 // 2
    with pytest.raises(LimitError):
        [expression.evaluate({}, run) for _ in range(100)]


def test_slow_library_calls_are_stopped_after_the_first(monkeypatch):
    clock = iter(range(100))
    monkeypatch.setattr(
        "quizbank.engine.expressions.functions.registry.thread_time", lambda: next(clock)
    )
    slow, run = Function("slow", "", lambda: 1, library=True), Run()
    assert slow.call([], {}, run) == 1
    with pytest.raises(LimitError):
        slow.call([], {}, run)
