import json
import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from quizbank.engine.expressions import Drawing, Expression, ExpressionError, Replaying, Run

from .helpers import draws


@pytest.mark.parametrize(
    ("source", "possible"),
    [
        ("integer(1, 3)", {1, 2, 3}),
        ("integer(10, 35, step=10)", {10, 20, 30}),
        ("integer(-3, 3, exclude=[0, -3, 2, 99, 0.5])", {-2, -1, 1, 3}),
        ("decimal(0.1, 0.4)", {0.1, 0.2, 0.3, 0.4}),
        ("decimal(0.28, 0.3)", {0.28, 0.29, 0.3}),
        ("decimal(-0.15, 0.25, 1)", {-0.1, 0.0, 0.1, 0.2}),
        ("decimal(0.05, 0.4, step=0.1, exclude=0.1 + 0.05)", {0.05, 0.25, 0.35}),
        ("decimal(10, 30, step=10)", {10.0, 20.0, 30.0}),
        ("decimals(0.1, 0.1 + 0.2, size=2)[1]", {0.1, 0.2, 0.3}),
        ("choice(['a', 'b', 'c'], exclude=['b'])", {"a", "c"}),
        ("sample(range(3), 2)[1]", {0, 1, 2}),
        ("shuffle([1, 2, 3])[0]", {1, 2, 3}),
    ],
)
def test_a_sampler_gives_each_allowed_value_equally_often(source, possible):
    counts = Counter(draws(source))
    assert set(counts) == possible
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_distinct_holds_across_a_whole_matrix():
    for top, bottom in draws("integers(-2, 2, size=(2, 2), exclude=[0], distinct=true)", 30):
        assert sorted(top + bottom) == [-2, -1, 1, 2]


def test_a_huge_range_is_drawn_from_without_being_listed():
    assert len(set(draws("integers(1, 10 ** 17, size=5, distinct=true, exclude=1)", 1)[0])) == 5


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("integer(3, 1)", "no value"),
        ("integer(0.5, 2)", "whole number"),
        ("integer(1, 1, exclude=1)", "nothing left"),
        ("integers(1, 3, size=4, distinct=true)", "4 different values"),
        ("integers(1, 3, size=0)", "`size`"),
        ("decimal(0, 1, 0.05)", "step="),
        ("decimal(0, 1, places=1, step=0.1)", "not both"),
        ("choice([])", "nothing left"),
        ("choice([table([[1]])])", "cannot draw a table"),
    ],
)
def test_an_impossible_draw_is_explained(source, words):
    with pytest.raises(ExpressionError, match=words):
        draws(source, 1)


def _through_a_database(given):
    """JSON, read by something that does not keep 2.0 apart from 2."""
    return json.loads(
        json.dumps(given, allow_nan=False),
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
    )


@pytest.mark.parametrize(
    "source",
    [
        "integer(1, 9)",
        "decimal(1, 5, step=1)",
        "integers(1, 9, size=(2, 3))",
        "decimals(1, 5, size=3, step=1)",
        "decimals(0, 1, size=3, places=3)",
        "choice([true, false], size=3)",
        "choice([['a', 2.0, true, none, inf, array([1, 2])]])",
        "choice(['a', 'b'], size=(2, 2))",
        "shuffle(identity(3))",
        "[sample(['a', 'b', 'c'], n) for n in range(integer(2, 3))]",
    ],
)
def test_a_replay_gives_the_same_values_and_types(source):
    expression, drawing = Expression(source, [], may_sample=True), Drawing(random.Random(1))
    first = expression.evaluate({}, Run(drawing))
    again = expression.evaluate({}, Run(Replaying(_through_a_database(drawing.given))))
    assert repr(again) == repr(first)


@pytest.mark.parametrize(
    ("drawn", "replayed"),
    [
        ("integers(1, 9, size=2)", "integers(1, 9, size=3)"),
        ("integers(1, 9, size=2)", "integers(1, 9, size=(2, 2))"),
        ("integer(1, 9)", "integers(1, 9, 2)"),
        ("integer(1, 9)", "integer(1, 9) + integer(1, 9)"),
    ],
)
def test_a_replay_that_does_not_fit_is_refused(drawn, replayed):
    drawing = Drawing(random.Random(1))
    Expression(drawn, [], may_sample=True).evaluate({}, Run(drawing))
    with pytest.raises(ExpressionError, match="student's question"):
        Expression(replayed, [], may_sample=True).evaluate({}, Run(Replaying(drawing.given)))
