import re

import numpy as np
import pytest

from quizbank.engine.expressions import ExpressionError
from quizbank.engine.text import Text
from quizbank.engine.text.values import latex
from tests.engine.writing import one_part, variant

from .helpers import markdown, shown, tree


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"$\frac{{ a }}{{ w }}$", r"$\frac{3}{-2}$"),
        (r"$\frac{{{ a }} + 1}{2}$", r"$\frac{{3} + 1}{2}$"),
        (r"$\frac{1}{2 + {{ a }}}$", r"$\frac{1}{2 + {3}}$"),
        (r"$2^{{ a * 4 }}$", r"$2^{12}$"),
        (r"$\{{{ a }}\}$", r"$\{{3}\}$"),
        (r"$x^{{a}}$", r"$x^{{a}}$"),
        (r"{{ [1, 2, 3][1:] }} and {{ 'a }} b: c' }}", "2, 3 and a }} b: c"),
        ("{{ a +\n 1 }}, {{ w }}", "4, -2"),
        (r"\${{ a }}", r"\$3"),
        (r"${{ a }}$$x$", r"${3}$$x$"),
    ],
)
def test_only_spaced_double_braces_are_placeholders(source, expected):
    assert markdown(source, a=3, w=-2) == expected


@pytest.mark.parametrize(
    ("maths", "expected"),
    [
        ("W^2", "(−2)2"),
        ("W!", "(−2)!"),
        ("3 + W", "3+(−2)"),
        ("3 - W", "3−(−2)"),
        ("-W", "−(−2)"),
        (r"2 \cdot W", "2⋅(−2)"),
        (r"2 \times\, W", "2×(−2)"),
        ("1 / W", "1/(−2)"),
        ("2 W", "2(−2)"),
        ("x_1 W", "x1(−2)"),
        (r"\lambda W", "λ(−2)"),
        (r"\exp W", "exp(−2)"),
        (r"\frac{1}{2} W", "12(−2)"),
        ("(1) W", "(1)(−2)"),
        ("|x| W", "|x|(−2)"),
        ("W W", "−2(−2)"),
        (r"1 + \mathbf{W}", "1+(−𝟐)"),
        ("e^{1 + W}", "e1+(−2)"),
        ("W + 3", "−2+3"),
        (r"W \cdot 3", "−2⋅3"),
        ("x = W", "x=−2"),
        (r"x \le W \approx W", "x≤−2≈−2"),
        (r"f(W,\ W)", "f(−2,\xa0−2)"),
        ("(W)^2", "(−2)2"),
        (r"2\left(W\right)", "2(−2)"),
        (r"|W| + \lvert W \rvert", "|−2|+|−2|"),
        (r"\langle W \rangle", "⟨−2⟩"),
        ("2^W", "2−2"),
        ("x_W^2", "x−22"),
        (r"1 + \frac W W", "1+−2−2"),
        (r"1 + \sqrt[3]W", "1+−23"),
        (r"\begin{matrix} W & W \\ W & 1 \end{matrix}", "−2−2−21"),
        (r"\begin{array}{c} W \end{array}", "−2"),
        (r"x \text{ is } W", "x\xa0is\xa0−2"),
        (r"\text{a-W}", "a-−2"),
        ("x {{ '<' }} W", "x<−2"),
        ("x {{ '-' }} W", "x−(−2)"),
        ("x {{ w:+ }} {{ -w:+ }}", "x−2+2"),
        ("1 + {{ -0.001:.2f }}", "1+0.00"),
        ("{{ fraction(1, 2) }}^2", "(12)2"),
        ("1 - {{ fraction(-1, 2) }}", "1−(−12)"),
        ("1 - {{ fraction(1, 2) }}", "1−12"),
        ("1 - {{ linear([1], ['x'], 2) }}", "1−(x+2)"),
        ("1 + {{ linear([1], ['x'], 2) }} = 0", "1+x+2=0"),
        ("{{ linear([1], ['x'], 2) }} y", "(x+2)y"),
        ("{{ linear([2], ['x']) }}^2", "(2x)2"),
        ("2 {{ point([1, w]) }}", "2(1,−2)"),
        ("2 {{ fraction(1, 2) }}", "2(12)"),
        ("{{ 2 }} {{ linear([3], ['x']) }}", "2(3x)"),
        ("w_{1{{ 2 }}}", "w12"),
        ("{{ 1e-9 }}^2", "(1×10−9)2"),
        (r"\sum_i {{ 'x_i' }}^2", "∑ixi2"),
        ("{{ terms([[w, 1], [w, w]]) }}", "−2⋅1+(−2)⋅(−2)"),
        ("p {{ equals(w / 3, 2) }}", "p≈−0.67"),
    ],
)
def test_a_value_gets_brackets_only_where_it_needs_them(maths, expected):
    assert shown(f"${maths.replace('W', '{{ w }}')}$", w=-2) == expected


@pytest.mark.parametrize(
    ("value", "spec", "expected"),
    [
        (0.1 + 0.2, "", "0.3"),
        (4.0, "", "4"),
        (1200.0, "", "1200"),
        (-0.0, "", "0"),
        (-1.5, "", "−1.5"),
        (1 / 3, "", "0.333333333333"),
        (0.00001, "", "0.00001"),
        (2.5e-9, "", "2.5×10−9"),
        (0.25**30, ":.2e", "8.67×10−19"),
        (10**40 + 1, "", "1" + "0" * 39 + "1"),
        (2.675, ":.2f", "2.68"),
        (0.125, ":.2f", "0.13"),
        (-0.125, ":.2f", "−0.13"),
        (-0.004, ":.2f", "0.00"),
        (2, ":.2f", "2.00"),
        (6.5, ":d", "7"),
        (0.012345, ":.3g", "0.0123"),
        (9.99, ":.2g", "10"),
        (12345, ":.2g", "12000"),
        (0.285, ":.0%", "29%"),
        (99960, ":.2e", "1.00×105"),
        (1234567, ":,", "1,234,567"),
        (3, ":+.1f", "+3.0"),
        (True, "", "true"),
    ],
)
@pytest.mark.parametrize("fence", ["", "$"])
def test_a_number_is_written_as_a_student_would(value, spec, expected, fence):
    assert shown(f"{fence}{{{{ x{spec} }}}}{fence}", x=value) == expected


def test_a_vector_is_a_column_in_maths_and_a_list_in_prose():
    x = np.array([1.0, -2.5])
    assert latex(x) == r"\begin{bmatrix}1 \\ -2.5\end{bmatrix}"
    assert shown("{{ x:.1f }}", x=x) == "1.0, −2.5"


@pytest.mark.parametrize("source", ["{{ W }}", "${{ W }}$"])
def test_a_matrix_is_typeset(source):
    rows = tree(source, W=np.array([[1, -2], [3, 4]])).iter("mtr")
    assert [["".join(cell.itertext()) for cell in row] for row in rows] == [["1", "−2"], ["3", "4"]]


def test_a_string_carries_maths_and_emphasis_into_prose():
    page = tree("So {{ claim }}.", claim=r"**not** $\beta$")
    assert page.findtext("p/strong") == "not"
    assert page.findtext("p/math/mi") == "β"


@pytest.mark.parametrize("name", [r"\beta", r"$\beta$"])
def test_a_string_is_latex_in_maths(name):
    assert shown("${{ name }} = 1$", name=name) == "β=1"


def test_a_string_is_words_inside_text():
    assert shown(r"$P(\text{{ name }})$", name="R&D_50%") == "P(R&D_50%)"


def test_a_text_says_what_it_reads():
    assert Text("{{ a }} and $x + {{ b }}$", ["a", "b", "x"]).names == {"a", "b"}


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("{{ totl }}", "Did you mean `total`"),
        ("{{ total}}", "not closed"),
        ("{{ total:.2x }}", "not a format"),
        ("{{ integer(1, 2) }}", "under `variables`"),
        ("costs $5", "no closing"),
        ("costs $5 and parking costs $2", r"write `\\\$`"),
        ("costs ${{ total }} and parking costs ${{ total }}.", "two dollar signs"),
        ("from $5-$10", "two dollar signs"),
        ("from $ 5 to $ 10", "two dollar signs"),
        ("from 5$ to {{ total }}$", "two dollar signs"),
        ("from 5 $ to 10 $", "two dollar signs"),
        ("$x$ is $5, counted in $.", "two dollar signs"),
        (r"$\fraq{1}{2}$", "Unknown command"),
        (r"$\frac{{ total }}$", "cannot be read"),
        ("$\beta$", "double quotes"),
    ],
)
def test_a_fault_is_found_at_load_with_its_line(fault, words):
    with pytest.raises(ExpressionError, match=words) as caught:
        Text(f"One {{{{ total\n}}}}.\n\n$$a\n+ b$$\n{fault}\n\nMore.", ["total"])
    assert caught.value.line == 5


@pytest.mark.parametrize(
    "fault",
    [
        "{{ '$5 or $2' }}",
        "{{ 1 / x }}",
        "${{ 1 / x }}$",
        r"${{ '\fraq' }}$",
        "{{ '$' }}",
        "${{ table([[1]]) }}$",
    ],
)
def test_a_fault_in_one_draw_carries_its_line(fault):
    with pytest.raises(ExpressionError) as caught:
        shown(f"One.\n\n{fault}", x=0)
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\$5 and \${{ n }}", "$5 and $3"),
        ("`$5 and $2`", "$5 and $2"),
        (r"$\pm$5", "±5"),
        ("$ 2x + 1 $ and $ 3 $", "2x+1 and 3"),
        ("$x = ${{ n }}", "x=3"),
        ("$2$, $3$ or ${{ n }}$", "2, 3 or 3"),
    ],
)
def test_escaped_prices_and_loosely_written_maths_are_not_refused(source, expected):
    assert shown(source, n=3) == expected


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("${{{ w }}}^2$", "(−3)2"),
        ("$2^{{{ w }}} x$", "2−3x"),
        ("{{ h }}*{{ h }}*3", "44*44*3"),
        ("*{{ h }}* 2*3", "44 2*3"),
    ],
)
def test_what_stands_round_a_value_does_not_change_its_meaning(text, shown):
    body = f"question: '{text}'\n" + one_part("answer: 1\ndecimals: 0", "w: '-3', h: '44'")
    assert re.sub("<[^>]+>", "", variant(body).question()) == shown
