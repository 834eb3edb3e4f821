"""The students' page says only what the reader does."""

import re
from pathlib import Path

import pytest

from grading import NumberForm, Unreadable, grade_number, read_formula, read_number, read_vector

PAGE = (Path(__file__).parents[2] / "docs" / "typing-answers.md").read_text(encoding="utf-8")


def examples(heading, column):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split("|") for line in section.splitlines() if line.startswith("|")]
    found = [example for row in rows for example in re.findall("`([^`]+)`", row[column])]
    assert found
    return found


@pytest.mark.parametrize("typed", examples("Numbers", 2) + examples("What is refused", 3))
def test_a_number_that_it_offers_is_read(typed):
    assert grade_number(typed, key="0", tolerance="0").status != "invalid"


@pytest.mark.parametrize("typed", examples("What is refused", 1))
def test_a_number_that_it_warns_of_is_refused(typed):
    assert grade_number(typed, key="0", tolerance="0").status == "invalid"


def test_each_unit_is_read_and_refused_as_it_says():
    units = ["minutes", "hours", "rupees", "parameters", "percentage points"]
    for unit, value in zip(units, [4, 9.72, 500, 12, 3], strict=True):
        read, refused = re.findall(rf"\| {unit} \|(.*)\|(.*)\|", PAGE)[0]
        for typed in re.findall("`([^`]+)`", read):
            assert float(read_number(typed, NumberForm(unit=unit)).value) == value
        for typed in re.findall("`([^`]+)`", refused):
            with pytest.raises(Unreadable, match=unit):
                read_number(typed, NumberForm(unit=unit))


@pytest.mark.parametrize("typed", examples("Vectors and matrices", 2))
def test_a_vector_that_it_offers_is_read(typed):
    assert len(read_vector(typed).rows[0]) == 2


@pytest.mark.parametrize("typed", examples("Formulas", 2))
def test_a_formula_that_it_offers_is_read(typed):
    assert read_formula(typed, [*"PRpKwxabzn", "w1", "lam"]).latex
