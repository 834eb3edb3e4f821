import ast
import doctest
import inspect
import random
import re

import pytest

import mlcore
from quizbank.engine import reference
from quizbank.engine.expressions import Drawing, Expression, Run
from quizbank.engine.expressions.functions import FUNCTIONS
from quizbank.engine.expressions.notation.writing import markdown
from quizbank.engine.expressions.values import Table
from quizbank.engine.figures import FIGURES, Figure

from .expressions.helpers import plain

ENTRIES = reference.entries()


def _agrees(value, expected):
    if isinstance(expected, list | tuple):
        return len(value) == len(expected) and all(map(_agrees, value, expected))
    if isinstance(expected, float):
        return value == pytest.approx(expected, rel=1e-7, abs=1e-8)
    return value == expected


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_an_entry_is_complete_and_its_examples_run_in_a_template(entry):
    assert entry.summary
    assert entry.signature.startswith(f"{entry.name}(")
    assert entry.examples
    for example in entry.examples:
        expression = Expression(example.source, [], may_sample=True)
        value = expression.evaluate({}, Run(Drawing(random.Random(1))))
        if entry.name in FIGURES:
            assert isinstance(value, Figure)
        elif isinstance(value, Table):
            assert markdown(value) == example.result
        elif "..." in example.result:
            written = repr(plain(value))
            wanted = example.result.replace("array(", "").replace(")", "")
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(wanted, written, flags)
        else:
            expected = ast.literal_eval(example.result.replace("array(", "("))
            assert _agrees(plain(value), expected), f"{example.source} gave {value}"


def test_every_library_function_is_callable_under_its_own_name():
    exported = {name: getattr(mlcore, name) for name in mlcore.__all__}
    functions = {name: f for name, f in exported.items() if inspect.isfunction(f)}
    for name, function in [*functions.items(), *FIGURES.items()]:
        assert FUNCTIONS[name].python is function, f"two functions are called {name}"


def test_an_entry_is_written_in_the_language_of_templates():
    entry = next(entry for entry in ENTRIES if entry.name == "integers")
    assert entry.group == "Samplers"
    assert entry.signature == "integers(low, high, size, *, step=1, exclude=none, distinct=false)"
    assert ">>>" not in entry.body


def test_the_manual_names_every_function_of_the_language(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/template-language.md").read_text(encoding="utf-8")
    own = {name for name, function in FUNCTIONS.items() if not function.library}
    assert own - set(re.findall(r"`(\w+)[`(]", manual)) == set()
