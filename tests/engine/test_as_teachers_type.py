"""What teachers really type is either shown as they meant it, or refused at its own line."""

import re

import pytest

from quizbank.engine import check_template, draw, find_topic, load_template

SOUND = """\
id: share
title: Share of positives
topic: gini

variables:
  a: integer(2, 40)
  b: integer(2, 40)

question: |
  TEXT

parts:
  - name: share
    ask: What share is positive?
    answer: a / (a + b)
    decimals: 2
    mistakes:
      - name: odds
        value: a / b
        feedback: Those are the odds.

hints:
  - Count them all.

solution: |
  The share is {{ share:.2f }}.
"""


def asking(text):
    return SOUND.replace("TEXT", text.replace("\n", "\n  "))


def shown(text):
    template = load_template(asking(text))
    assert not template.slips
    return draw(template, 0).question()


def first_fault(source):
    return check_template(source, draws=1).faults[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"Let \( p = \frac{{ a }}{{ b }} \).", r"Let $p = \frac{{ a }}{{ b }}$."),
        (r"So \[ q = 1 - p \] holds.", "So $$q = 1 - p$$ holds."),
        (r"\[A picture was here: x = 1\]", "[A picture was here: x = 1]"),
        (r"\[-1, +1\] or x\[i+1\] in \[m/s\]", "[-1, +1] or x[i+1] in [m/s]"),
        (r"So \[x^2\].", "So $$x^2$$."),
        ("So\n\\[\nq\n\\]", "So\n$$q$$"),
        (
            r"\begin{align} p &= 1 \\[2pt] n &= 2 \end{align}",
            r"$$\begin{aligned} p &= 1 \\[2pt] n &= 2 \end{aligned}$$",
        ),
        (r"\begin{eqnarray*} p &=& 1 \end{eqnarray*}", r"$$\begin{aligned} p &= 1 \end{aligned}$$"),
        (r"\begin{equation} p = {{ a }} \end{equation}", "$$p = {{ a }}$$"),
        (r"\textbf{Note:} it is \emph{not} \texttt{n}.", "**Note:** it is *not* `n`."),
        (r"$\mathds{1}[y]$ and $\mathbbm{1}$", r"$\mathbb{1}[y]$ and $\mathbb{1}$"),
        (r'{{ "\(x^2\)" }}', '{{ "$x^2$" }}'),
        ("{{ -a^2 * 2 }} {{ 'a^b' }}", "{{ -(a * a) * 2 }} a^b"),
        (
            r"It earns \[2 marks\], {a, b} and `\(x\) {a}`.",
            r"It earns [2 marks], {a, b} and `\(x\) {a}`.",
        ),
    ],
)
def test_latex_is_shown_as_it_was_meant(typed, meant):
    assert shown(typed) == shown(meant)


def test_code_and_real_latex_braces_are_left_alone():
    assert r"<code>\(x\) {a}</code>" in shown(r"`\(x\) {a}` $\frac{a}{b} + {a}^2 + x_{a}$")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("It holds {a} of them.", "`{{ a }}`"),
        ("It holds { a + b } of them.", "`{{ a + b }}`"),
        ("It holds {a:.2f}.", "`{{ a:.2f }}`"),
        ("It holds {{a}}.", "`{{ a }}`"),
        ("It holds { a }}.", "`{{ a }}`"),
        ("It holds {{c}}.", "both spaces"),
        ("It holds ${{a}}$.", "`{{ a }}`"),
        (r"It is $\frac{{a}}{{a+b}}$.", "two braces and a space"),
        ("So $n = {a}$.", "`{{ a }}`"),
        (r"The rate \alpha is small.", "dollar signs"),
        (r"\begin{itemize}", "as it is typed"),
        ("Take x^{2}.", "dollar signs"),
        ("A <b>bold</b> claim.", "not HTML"),
        (r"Let \(p = 1.", "to close it"),
        (r"Let \(\fraq{1}{2}\).", "Unknown command"),
        ("Here $n = 3 and the rest are k_1$.", "Is a `$` missing"),
        ("![](split-0123456789abcdef0123.png)", "what this picture shows"),
        ("solution: |", "indentation"),
        ("solution: It is a half.", "indentation"),
        ("One line \\\\\nand the next.", "blank line"),
        (r"It is 5\,cm.", "as it is typed"),
        ("![A split][split]", "A picture is written"),
    ],
)
def test_a_slip_bars_publishing_but_a_published_version_goes_on_loading(slip, words):
    source = asking(f"Fine so far.\n{slip}")
    fault = first_fault(source)
    assert (fault.line, words in fault.message) == (11, True)
    assert "Fine so far." in draw(load_template(source), 0).question()


@pytest.mark.parametrize(
    "slip",
    [
        "There are $n = {{ a + b }} examples.",
        "There are n = {{ a + b }}$ examples.",
        "$$n = {{ a + b }}$",
        "It holds {{ a } and {{ b }}.",
        "It holds {{ a}} and {{ b }}.",
        "It holds {{ a and {{ b }}.",
    ],
)
def test_what_is_never_closed_is_blamed_where_it_opens(slip):
    text = f"First $x$.\n{slip}\nOf those, $a = {{{{ a }}}}$ are positive.\n$$p = 1$$\nSo ($q$)."
    fault = first_fault(asking(text))
    assert (fault.line, "clos" in fault.message) == (11, True)


def test_each_wrongly_indented_line_is_blamed_itself():
    lines = asking("It holds {{ a }} and {{ b }}.").split("\n")
    blamed = 0
    for at, line in enumerate(lines):
        for shift in (-2, -1, 1, 2):
            indent = len(line) - len(line.lstrip()) + shift
            if line and indent >= 0:
                moved = [*lines[:at], " " * indent + line.lstrip(), *lines[at + 1 :]]
                for fault in check_template("\n".join(moved), draws=1).faults[:1]:
                    if "guessed" not in fault.message:
                        assert (fault.line, "indentation" in fault.message) == (at + 1, True), shift
                        blamed += 1
    assert blamed > 45


def test_a_colon_in_a_line_of_prose_is_text():
    source = (
        asking("Go.").replace("Share of", "Shares: of").replace("What share", "Say: what share")
    )
    template = load_template(source.replace("Count them", "First: count them"))
    assert template.hints[0].source == "First: count them all."
    assert template.title == "Shares: of positives"
    assert draw(template, 0).parts[0].ask == "Say: what share is positive?"


def test_a_title_cannot_show_a_drawn_value():
    assert first_fault(asking("Go.").replace("Share of", "Share of {{ a }}")).line == 2


def test_a_topic_is_found_by_its_slug_or_its_title():
    titles = {"gini": "Gini impurity", "knn": "k-nearest neighbours"}
    found = [find_topic(each, titles) for each in ("gini", "gini Impurity", "KNN", "Impurity")]
    assert found == ["gini", "gini", "knn", None]


def test_a_failing_draw_names_its_own_numbers():
    source = asking("{{ a }}, {{ b }}").replace("a / (a + b)", "a / (a - b)")
    a, b = re.search(r"a = (\d+), b = (\d+)", check_template(source).faults[0].message).groups()
    assert a == b


def test_a_key_that_is_often_a_given_number_is_pointed_out():
    source = asking("{{ p }}").replace("  b: integer(2, 40)", "  b: integer(2, 40)\n  p: 0.45")
    report = check_template(source)
    hits = sum(44 * (a + b) <= 100 * a <= 46 * (a + b) for a in range(2, 41) for b in range(2, 41))
    (echo,) = report.echoes
    assert (report.passed, echo.part, echo.variable) == (True, "share", "p")
    assert echo.share == pytest.approx(hits / 39**2, abs=0.02)


def test_code_is_highlighted_around_its_placeholders():
    html = shown("```python\nif x < {{ -2 }}:  # <b>\n```")
    assert '<span class="k">if</span> x &lt; <span class="n">-2</span>' in html
    assert '<span class="c"># &lt;b&gt;</span>' in html
    assert "span" not in shown("```klingon\nif x\n```")
