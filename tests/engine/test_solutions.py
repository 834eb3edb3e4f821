import re

import pytest

from quizbank.engine import TemplateError, check_template, draw, load_template, reopen
from quizbank.engine.preview import as_data

STEPS = """\
id: steps
title: Steps
topic: gini
variables:
  a: integer(10, 99)
question: Take {{ a }}.
solution: Shared.
parts:
  - {name: double, ask: Double it., answer: 2 * a, decimals: 0, solution: Doubling.}
  - {name: more, ask: Add one., answer: double + 1, decimals: 0, solution: Adding.}
  - {name: square, ask: Square it., answer: a * a, decimals: 0, solution: Squaring.}
  - {name: last, ask: Again., answer: 2 * a + 2, decimals: 0, solution: 'From {{ more }}.'}
"""


@pytest.mark.parametrize(
    ("only", "words"),
    [
        (None, "Shared Doubling Adding Squaring From"),
        ("double", "Shared Doubling"),
        ("square", "Shared Squaring"),
        ("more", "Shared Doubling Adding"),
        ("last", "Shared Doubling Adding From"),
    ],
)
def test_a_part_served_alone_shows_only_the_working_that_it_needs(only, words):
    template = load_template(STEPS)
    variant = reopen(template, draw(template, 1, only=only).record())
    for solution in (variant.solution(), as_data(variant)["solution"]):
        assert re.findall("[A-Z][a-z]+", solution) == words.split()


def test_a_parts_working_cannot_name_a_later_part():
    with pytest.raises(TemplateError, match="square"):
        load_template(STEPS.replace("Doubling.", "'{{ square }}'"))


def test_the_check_renders_each_parts_working():
    (fault,) = check_template(STEPS.replace("Squaring.", "'{{ 1 / (a - a) }}'"), draws=20).faults
    assert fault.line == 11
