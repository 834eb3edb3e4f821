import doctest
import inspect
import subprocess
import sys

import numpy as np
import pytest

import mlcore

FUNCTIONS = [name for name in mlcore.__all__ if inspect.isfunction(getattr(mlcore, name))]

TEMPLATE_LANGUAGE = """integer integers decimal decimals choice sample shuffle sum min max abs round
len range sorted zip enumerate all any sqrt exp ln log2 log10 floor ceil mean dot norm transpose
inverse det argmax argmin count sign array table fraction linear network tree scatter plot
dendrogram"""


def examples(name):
    return doctest.DocTestParser().get_doctest(
        getattr(mlcore, name).__doc__, dict(vars(mlcore)), name, None, 0
    )


def is_plain(value):
    if isinstance(value, list):
        return all(map(is_plain, value))
    if isinstance(value, np.ndarray):
        return value.dtype.kind in "if"
    return type(value) in (int, float, bool, str)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_docstring_example_is_right_and_gives_a_value_that_templates_can_use(name):
    test = examples(name)
    assert f"{name}(" in test.examples[0].source
    assert is_plain(eval(test.examples[0].source, test.globs))
    assert doctest.DocTestRunner(verbose=False).run(test).failed == 0


def test_no_name_is_used_twice_or_hides_the_template_language():
    assert len(set(mlcore.__all__)) == len(mlcore.__all__) == len(FUNCTIONS) + 1
    assert not set(FUNCTIONS) & set(TEMPLATE_LANGUAGE.split())
    assert not [name for name in FUNCTIONS if name.endswith("_figure")]


def test_importing_loads_no_heavy_library():
    script = "import sys, mlcore; print({'sympy', 'scipy', 'django'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
