"""Hard but realistic typed answers, with model-labelled verdicts."""

import json
from pathlib import Path

import pytest

from grading import grade_formula, grade_number


def cases(name):
    lines = (Path(__file__).parent / "cases" / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(case, id=ascii(case["typed"])) for case in map(json.loads, lines)]


@pytest.mark.parametrize("case", cases("typed-answers.jsonl"))
def test_a_typed_number_gets_its_verdict(case):
    verdict = grade_number(case["typed"], key=case["key"], tolerance=case["tolerance"])
    assert verdict.status == case["expect"], verdict.message


@pytest.mark.parametrize("case", cases("formula-answers.jsonl"))
def test_a_typed_formula_gets_its_verdict(case):
    verdict = grade_formula(case["typed"], key=case["key"], symbols=case["symbols"])
    assert verdict.status == case["expect"], verdict.message
