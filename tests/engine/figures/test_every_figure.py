import inspect
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from quizbank.engine.expressions import Expression, Run
from quizbank.engine.figures import FIGURES, Figure
from quizbank.engine.figures.svg import COLOURS
from tests.engine.figures.reading import words
from tests.engine.figures.samples import sample_calls, sample_figures

every_figure = pytest.mark.parametrize("name", FIGURES)
STYLESHEET = Path(__file__).parents[3] / "static/css/figures.css"
ODD_VALUES = [
    *(None, True, "", "?", "a\x00b", "x" * 500, "W" * 12, 0, -1, 0.5, 1e-300, 1e9, 10**400),
    *(float("nan"), float("inf"), [], [[]], [[[]]], ["a", 1], [1, 2], [[1, 2], [3]], {}),
    *([0, 0], [[0, 0]], [[1e9, -1e9], [1e-9, 0]], np.array(3), np.zeros((2, 2)), [0] * 5000),
]


@every_figure
def test_the_example_in_the_reference_runs_as_a_template_expression(name):
    (source,) = re.findall(r">>> (.*)", FIGURES[name].__doc__)
    assert source.startswith(name)
    assert isinstance(Expression(source, ()).evaluate({}, Run()), Figure)


@every_figure
def test_the_reference_mentions_every_option(name):
    for option in inspect.getfullargspec(FIGURES[name]).kwonlyargs:
        assert f"`{option}" in FIGURES[name].__doc__


@every_figure
def test_markup_is_plain_described_svg(name):
    for figure in sample_figures(name, 40):
        root = ElementTree.fromstring(figure.svg)
        assert root.tag == "{http://www.w3.org/2000/svg}svg"
        assert (root.get("role"), root.get("aria-label")) == ("img", figure.description)
        for element in root.iterfind(".//*"):
            assert element.tag.split("}")[1] in {"rect", "path", "circle", "text"}
            assert not {"id", "style", "href"} & set(element.attrib)
            assert float(element.get("font-size", root.get("font-size"))) >= 12
        assert not re.search(r"-\d", " ".join([*words(figure), figure.description]))


@every_figure
def test_each_colour_has_a_class_that_the_stylesheet_themes(name):
    stylesheet = STYLESHEET.read_text()
    for figure in sample_figures(name, 15):
        for element in ElementTree.fromstring(figure.svg):
            themed = dict(each.split("-") for each in element.get("class").split())
            for part in ("fill", "stroke"):
                if element.get(part, "none") != "none":
                    colour = themed[part]
                    assert element.get(part) == COLOURS[colour]
                    assert f".{part}-{colour} {{ {part}: var(--{colour}); }}" in stylesheet


@pytest.mark.parametrize(
    ("name", "arguments", "options"),
    [
        ("network", [[1], [[['<b>"&']]]], {}),
        ("tree", [['<b>"&', "A", "B"]], {}),
        ("split_figure", [[[1, 2], [3, 4]]], {"test": '<b>"&'}),
        ("confusion_figure", [[[1, 2], [3, 4]]], {"classes": ['<b>"&', "B"]}),
        ("scatter", [[[1, 2]]], {"names": ['<b>"&']}),
        ("roc_figure", [[[0, 0], [1, 1]]], {"names": ['<b>"&']}),
        ("pr_figure", [[]], {"points": [[1, 1]], "point_names": ['<b>"&']}),
        ("plot", [[0, 1], [0, 1]], {"y_label": '<b>"&'}),
        ("dendrogram", [[[0, 1, 2]]], {"names": ['<b>"&', "B"]}),
    ],
)
def test_labels_stay_text(name, arguments, options):
    figure = FIGURES[name](*arguments, **options)
    assert '<b>"&' in words(figure)
    assert '<b>"&' in ElementTree.fromstring(figure.svg).get("aria-label")


@every_figure
def test_an_odd_argument_is_drawn_soundly_or_refused_with_a_sentence(name):
    function = FIGURES[name]
    arguments, options = sample_calls(name, 1)[0]
    given = inspect.signature(function).bind(*arguments, **options).arguments
    refusals = set()
    for parameter in inspect.signature(function).parameters:
        for value in ODD_VALUES:
            try:
                figure = function(**given | {parameter: value})
            except ValueError as error:
                refusals.add(str(error))
            else:
                assert not re.search(r"\b(nan|inf)\b", figure.svg), (parameter, value)
                assert len(ElementTree.fromstring(figure.svg)) < 400
    assert refusals
    assert [text for text in refusals if not text.endswith(".") or "a.any()" in text] == []
