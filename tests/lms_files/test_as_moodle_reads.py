"""A file means here what it means to Moodle 5.1, and any difference is reported."""

import json
from fractions import Fraction
from io import StringIO
from pathlib import Path

import pytest
import yaml
from django.core.management import CommandError, call_command

from quizbank import engine
from quizbank.bank.models import Draft
from tests.lms_files.files import answer, imported, stored, variant_of

CASES = Path(__file__).with_name("as-moodle-reads.xml")


def run(*arguments):
    out = StringIO()
    call_command("import_moodle", *arguments, "--json", stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


def converted(text, body=None, kind="numerical"):
    (question,) = imported(answer(1) if body is None else body, kind, text).converted
    return question


def wording(html):
    return yaml.safe_load(converted(html).source)["question"]


def test_the_command_reads_each_case_with_no_database():
    entries = run(CASES, "--topic", "gini", "--dry-run")
    assert [list(entry) for entry in entries] == [["name", "source", "skipped", "changes"]] * 5
    plain, fixed, tilde, markup, long = (engine.load_template(e["source"]) for e in entries)
    assert engine.draw(plain, 0).parts[0].options[0].text == "x&lt;y and y&gt;z"
    assert {engine.draw(fixed, seed).parts[0].right_answer for seed in range(9)} == {"C"}
    options = engine.draw(tilde, 0).parts[0].options
    assert [(o.text, o.correct) for o in options] == [("0", True), ("0.5", False), ("1", False)]
    shown = engine.draw(markup, 0).question()
    assert ("<mover" in shown, "<msup>" in shown, "1024" in shown) == (True, True, False)
    assert engine.draw(long, 0).parts[0].tolerance == Fraction("0.031415926535897934")


def test_the_command_makes_drafts_once_and_only_for_an_instructor(instructor, student, topics):
    for _ in range(2):
        run(CASES, "--topic", "gini", "--owner", instructor.email)
    assert Draft.objects.filter(owner=instructor).count() == 5
    with pytest.raises(CommandError, match="not an instructor"):
        run(CASES, "--topic", "gini", "--owner", student.email)
    with pytest.raises(CommandError, match="no topic"):
        run(CASES, "--topic", "genie", "--owner", instructor.email)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>2<sup>10<p>x", "2${}^{10}$\n\nx"),
        ("x<sub><b>i</sub></b>", "x${}_{i}$"),
        ("e<sup>-x<sup>2</sup></sup>", "e${}^{-x{}^{2}}$"),
        (
            '<span style="TEXT-DECORATION: overline">A + '
            '<span style="text-decoration-line:overline">B</span></span>',
            r"$\overline{A + \overline{B}}$",
        ),
        ('a<p hidden>key<p>b<i class="x d-none">key</i>', "a\n\nb"),
        ('a<div style="visibility: hidden"><div>key</div>key</div>', "a"),
        ('<table><tr><th>a<tr style="display:none"><td>key<tr><td>1', "| a |\n| --- |\n| 1 |"),
        ('a<span style="font-size: 0.9em">b</span>', "ab"),
        ("is <u>not</u> so", "is **not** so"),
        (
            '<pre class="language-python">if a:\n\tb = "&lt;"</pre>',
            '```python\nif a:\n    b = "<"\n```',
        ),
        (
            "<math><mfrac><mi>α</mi><msqrt><mn>2</mn></msqrt></mfrac></math>",
            r"$\frac{α}{\sqrt{2}}$",
        ),
        (
            "<math><mover><mi>y</mi><mo>^</mo></mover><mo>&lt;</mo><mn>1</mn></math>",
            r"$\hat{y} < 1$",
        ),
        ("<math><mroot><mi>x</mi><mn>3</mn></mroot></math>", r"$\sqrt[{3}]{x}$"),
        ("«math xmlns=¨x¨»«msup»«mi»x«/mi»«mn»2«/mn»«/msup»«/math»", "${x}^{2}$"),
        (
            '<math display="block"><semantics><mi>z</mi>'
            '<annotation encoding="application/x-tex">x_1</annotation></semantics></math>',
            "$$x_1$$",
        ),
        (
            '<math><mfenced open="{" close=""><mtable><mtr><mtd><mn>1</mn></mtd>'
            "<mtd><mtext>if so</mtext></mtd></mtr></mtable></mfenced></math>",
            r"$\left\{ \begin{matrix}1 & \text{if so}\end{matrix} \right.$",
        ),
        (
            "<math><munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mi>log</mi></math>",
            r"$\overset{n}{\underset{i}{∑}} \operatorname{log}$",
        ),
    ],
)
def test_markup_means_what_a_browser_shows(html, expected):
    assert wording(html) == expected


def test_mathml_that_cannot_be_written_is_reported_and_deep_html_is_skipped():
    assert "MathML" in converted("<math><mlongdiv><mn>3</mn></mlongdiv></math>").losses[0]
    assert "nested" in imported(answer(1), text="<div>" * 2000).skipped[0].reason


@pytest.mark.parametrize(
    ("texts", "is_lost"),
    [
        (["Die Antwort ist richtig.", "Die Antwort ist teilweise richtig.", ""], False),
        (["<p>Votre r&eacute;ponse est correcte.</p>", "", ""], False),
        (["", "", "Sua resposta está incorreta."], False),
        (["Ваш ответ верный.", "Ваш ответ частично верный.", "Ваш ответ неправильный."], False),
        (["", "", "Your answer is in nats."], True),
        (["Good.", "Nearly.", "See chapter 2."], True),
    ],
)
def test_only_an_authors_own_feedback_is_reported_as_lost(texts, is_lost):
    fields = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
    body = "".join(
        f"<{field}><text><![CDATA[{text}]]></text></{field}>"
        for field, text in zip(fields, texts, strict=True)
    )
    question = converted("Which?", answer("a") + answer("b", 0) + body, "multichoice")
    assert bool(question.losses) == is_lost


@pytest.mark.parametrize(("value", "differs"), [(0.29, True), (0.25, False)])
def test_a_floor_that_php_rounds_otherwise_is_reported(value, differs):
    question = converted("Go.", answer("floor({x}*100)") + stored(x=[value]), "calculated")
    assert variant_of(question).parts[0].key == round(100 * value)
    assert any("another value" in loss for loss in question.losses) == differs
