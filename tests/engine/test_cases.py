"""Whole files as teachers wrote them, through the commands that an author runs."""

import json
import re
from pathlib import Path

import pytest

from quizbank.engine import draw, load_template
from tests.engine.test_commands import run

CASES = Path(__file__).with_name("cases")


def checked(name):
    status, out, _ = run("check_templates", str(CASES / f"{name}.yaml"), "--draws", "50", "--json")
    [report] = json.loads(out)
    assert bool(status) == bool(report["faults"])
    return report


@pytest.mark.parametrize(
    "name", ["as-teachers-type", "indicator", "latex-brackets", "latex-in-prose"]
)
def test_a_sound_file_passes_and_shows_no_command_as_typed(name):
    report = checked(name)
    assert (report["faults"], report["topic"]) == ([], "gini")
    question = draw(load_template((CASES / f"{name}.yaml").read_text()), 0).question()
    assert not re.search(r"\\[a-z(\[]", question)


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("constant-second-part", 18, "answering 1 is right on 100%"),
        ("half-closed-placeholder", 11, "placeholder is not closed"),
        ("indented-parts", 13, "indentation of this line"),
        ("missing-dollar", 20, "no closing `$`"),
        ("missing-picture", 11, "split.png"),
        ("single-braces", 11, "`{{ a }}`"),
        ("tight-placeholder", 11, "`{{ a }}`"),
    ],
)
def test_a_faulty_file_is_refused_at_its_line_with_the_cause(name, line, cause):
    fault = checked(name)["faults"][0]
    assert f"{name}.yaml:{line}:" in fault
    assert cause in fault
