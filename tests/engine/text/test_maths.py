import subprocess
import sys
from xml.etree import ElementTree

import pytest

from quizbank.engine.expressions import ExpressionError
from quizbank.engine.text.maths import mathml

# What opens a level, and what closes it.
NESTINGS = [
    ("{", "}"),
    ("x^{", "}"),
    (r"\sqrt", ""),
    (r"\sqrt[", "]x"),
    (r"\sqrt[2]", ""),
    (r"\frac1", ""),
    (r"\frac{1}", ""),
    (r"\frac+", ""),
    (r"\hat", ""),
    (r"\sum^", ""),
    (r"\frac\big)", ""),
    (r"\dots", ""),
    (r"\dots'", ""),
    ("f(", ""),
    (r"\langle x", ""),
    (r"( \big)", ""),
    (r"\pmod\sqrt 1", ""),
    (r"\not", ""),
    (r"\left(", r"\right)"),
    (r"\left\{", r"\right\}"),
    (r"\begin{matrix}", r"\end{matrix}"),
    (r"\color{red}", ""),
    (r"\displaystyle x", ""),
    (r"\sqrt\left(x\right)^\sqrt{", "}"),
]

ON_A_SMALL_STACK = """
import sys, threading
from quizbank.engine.expressions import ExpressionError
from quizbank.engine.text.maths import mathml

def try_all():
    for latex in sys.stdin.read().splitlines():
        try:
            mathml(latex)
            print("converted")
        except ExpressionError:
            print("refused")

threading.stack_size(128 * 1024)
threading.Thread(target=try_all).start()
"""


def test_no_nesting_crashes_or_hangs_a_thread_with_a_small_stack(pytestconfig):
    depths = [3, *range(10, 130, 5), 200]
    formulas = [f"{opener * n} x{closer * n}" for n in depths for opener, closer in NESTINGS]
    result = subprocess.run(
        [sys.executable, "-c", ON_A_SMALL_STACK],
        input="\n".join(formulas),
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
        check=True,
        timeout=60,
    )
    outcomes = result.stdout.split()
    assert len(outcomes) == len(formulas)
    assert set(outcomes[: len(NESTINGS)]) == {"converted"}
    assert set(outcomes[-len(NESTINGS) :]) == {"refused"}


@pytest.mark.parametrize(
    "term",
    [
        r"\frac{1}{2} \log_2 \frac{1}{2}",
        r"\left(\sqrt[3]{x_i}\right)^2",
        r"\hat y \cdot \mathbf{w}^\top",
        r"\sum_{i=1}^n \text{if} \bigl[\alpha\bigr]",
        r"\begin{bmatrix}1 \\ 2\end{bmatrix}",
        r"\operatorname{sign} \sigma(z) \quad \mathrm{d}x \le \lVert w \rVert",
        r"\max_k \exp(x) \ln 2 \Pr(a \mid b)",
    ],
)
def test_a_long_flat_formula_is_not_taken_for_a_deep_one(term):
    assert mathml(" + ".join([term] * 60)).count(">+<") == 59


@pytest.mark.parametrize(
    "latex",
    [
        r"\def\a{\a\a}\a",
        r"\let\a\sqrt",
        r"\newcommand{\a}{b}",
        r"\href{https://example.org}{a}",
        r"\eqref{a}",
        r"\begin{align}a\label{main}\end{align}",
        r"\kern-99em x",
        r"\hspace{-9em}",
        r"\hspace{999em}",
        "\x01",
        "x" * 6001,
    ],
)
def test_definitions_links_labels_and_moves_are_refused(latex):
    with pytest.raises(ExpressionError):
        mathml(latex)


def test_a_bare_percent_sign_keeps_what_follows():
    assert "".join(ElementTree.fromstring(mathml(r"5% + 6\% = x")).itertext()) == "5%+6%=x"


def test_the_output_is_well_formed_xml():
    text = "".join(ElementTree.fromstring(mathml(r"\sin x < \& \ y")).itertext())
    assert text == "sin\u2061x<&\xa0y"


def test_a_function_keeps_its_gap_before_a_placeholder():
    assert mathml(r"\ln {2}") == mathml(r"\ln 2")
    rows = r"\begin{aligned} H &= -{0.8} \log_2 %s \end{aligned}"
    assert mathml(rows % "{0.8}") == mathml(rows % "0.8")
