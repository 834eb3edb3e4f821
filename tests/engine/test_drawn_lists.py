import pytest

from quizbank import engine
from quizbank.engine.drawn_lists import with_corrected_facts

SOURCE = """\
id: slope
title: A slope
topic: gini
variables:
  table: '%s'
  unit: %s
  k: integer(2, 40)
question: Scale the {{ %s[0] }} function by {{ k }}.
parts:
  - {name: slope, ask: Its slope, answer: 'k * %s[1]', decimals: 2}
"""
WRONG = '[["sigmoid", 0.5], ["tanh", 2]]'
RIGHT = '[["sigmoid", 0.25], ["tanh", 1]]'
SLOPES = {"sigmoid": 0.25, "tanh": 1}


def template(table, draw="choice(table)", entry="unit"):
    return engine.load_template(SOURCE % (table, draw, entry, entry))


def corrected(served, *source):
    return engine.rederive(template(*source), with_corrected_facts(served, template(*source)))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("table", "draw", "entry"),
    [
        (RIGHT, "choice(table)", "unit"),
        ('[["relu", 7], ["tanh", 1], ["sigmoid", 0.25]]', "choice(table)", "unit"),
        (RIGHT, "choice(table, size=3)", "unit[2]"),
        (RIGHT, "sample(table, 1)", "unit[0]"),
        (RIGHT, "shuffle(table)", "unit[0]"),
    ],
)
def test_a_fact_that_the_student_never_saw_is_corrected(table, draw, entry, seed):
    served = engine.draw(template(WRONG, draw, entry), seed)
    variant = corrected(served, table, draw, entry)
    name = "sigmoid" if "sigmoid" in served.question() else "tanh"
    assert variant.question() == served.question()
    assert variant.parts[0].plain_key == served.values["k"] * SLOPES[name]


def test_a_row_of_numbers_is_corrected_too():
    served = engine.draw(template("array([[1, 10], [2, 20]])"), 1)
    variant = corrected(served, "array([[1, 1.5], [2, 2.5]])")
    assert variant.parts[0].plain_key == served.values["k"] * (served.values["unit"][0] + 0.5)


@pytest.mark.parametrize(
    ("old", "new", "entry"),
    [('[["sigmod", 0.5]]', '[["sigmoid", 0.5]]', "unit"), ("[3]", "[4]", "[unit, unit]")],
)
def test_what_the_student_saw_stays(old, new, entry):
    served = engine.draw(template(old, entry=entry), 1)
    assert corrected(served, new, "choice(table)", entry).record() == served.record()


@pytest.mark.parametrize("new", ['[["sigmoid", 0.25]]', '[["relu", 0.5], ["tanh", 1]]'])
def test_an_entry_that_cannot_be_found_again_is_refused(new):
    served = engine.draw(template('[["sigmod", 0.5]]'), 1)
    with pytest.raises(engine.DrawError, match="cannot be found in the corrected list"):
        corrected(served, new)
