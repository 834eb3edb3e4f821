"""Compares a built-in template's keys with a solver that starts from the question's wording.

A solver is named after its template, and takes the drawn values that it names. It returns one
expected result for each part: a number or array, the start of the right option's text, or a
function that says whether an option's text is right, or whether two sides match.
"""

import inspect
from itertools import product

import numpy as np
import pytest
from django.conf import settings

from grading import read_number
from quizbank import engine

SEEDS = range(6)


class Solvers(list):
    def __call__(self, solver):
        self.append(pytest.param(solver, id=solver.__name__))
        return solver


def number_in(text):
    """The value of an option that is a number, or NaN if it is words."""
    return np.nan if text[0].isalpha() else float(read_number(text.replace("$", "")).value)


def near(value, tolerance):
    """For a simulated or rounded key, in place of the exact match that a number gets."""
    return pytest.approx(value, abs=tolerance)


def options_of(part, variant):
    return [(o.entry.text.markdown(variant.scope).strip(), o.correct) for o in part.options]


def is_right(text, expected):
    if callable(expected):
        return expected(text)
    if isinstance(expected, str):
        return text.startswith(expected)
    return number_in(text) == expected


def compare(solver):
    (path,) = settings.FIXTURES_DIR.glob(f"questions/*/{solver.__name__.replace('_', '-')}.yaml")
    template = engine.load_template(path.read_text("utf-8"))
    for seed in SEEDS:
        variant = engine.draw(template, seed)
        results = solver(*(variant.values[name] for name in inspect.signature(solver).parameters))
        results = results if isinstance(results, tuple) else (results,)
        for part, expected in zip(variant.parts, results, strict=True):
            if not (callable(expected) or isinstance(expected, str | type(near(0, 0)))):
                expected = pytest.approx(np.array(expected, float)[()], rel=1e-6, abs=1e-12)
            if part.template.kind == "match":
                for left, right in product(part.lefts, part.rights):
                    texts = [side.passage.markdown(variant.scope).strip() for side in (left, right)]
                    assert expected(*texts) == (part.key[left] == right), (seed, texts)
            elif part.options:
                for text, correct in options_of(part, variant):
                    assert is_right(text, expected) == correct, (seed, text, expected)
            else:
                assert variant.scope[part.name] == expected, (seed, part.name)
