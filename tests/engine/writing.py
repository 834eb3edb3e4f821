"""Small templates for tests, written with only the lines that a test cares about."""

from pathlib import Path
from textwrap import dedent

import pytest

from quizbank.engine import TemplateError, draw, load_template, mark

EXAMPLES = sorted(Path(__file__).with_name("examples").glob("*.yaml"))


def source(body):
    """`body` comes first, so that its own lines keep their numbers."""
    body = dedent(body).lstrip("\n")
    question = "" if "question:" in body else "question: Work it out.\n"
    return f"{body}\n{question}id: sample\ntitle: A sample\ntopic: entropy\n"


def template(body):
    return load_template(source(body))


def variant(body, seed=0, **options):
    return draw(template(body), seed, **options)


def one_part(lines, variables=""):
    """The body of a template whose part `x` has `lines`; without variables they start on line 4."""
    indented = dedent(lines).strip("\n").replace("\n", "\n    ")
    drawn = f"variables: {{{variables}}}\n" if variables else ""
    return f"parts:\n  - name: x\n    ask: What is it?\n    {indented}\n{drawn}"


def marked(drawn, typed):
    return mark(drawn, {"x": typed})[0]


def statuses(drawn, **typed):
    return [each.status for each in mark(drawn, typed)]


def load_faults(text):
    with pytest.raises(TemplateError) as refusal:
        load_template(text)
    return refusal.value.faults


def example(word):
    return load_template(next(path for path in EXAMPLES if word in path.name).read_text())
