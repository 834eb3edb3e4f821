"""Measures the labels where Chromium really puts them, at the width of a small phone."""

from pathlib import Path

import pytest

from quizbank.engine.figures import FIGURES
from tests.engine.figures.samples import figures_at_their_limits, sample_figures

STYLES = Path(__file__).parents[3] / "static/css"

# A text box includes the leading above and below the letters, which may safely overlap.
FIND_FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg, seed) => {
  const frame = svg.getBoundingClientRect(), faults = [];
  const labels = [...svg.querySelectorAll("text")].map(text => {
    const {left, top, right, bottom} = text.getBoundingClientRect();
    const [dx, dy] = text.hasAttribute("transform") ? [1.5, 0] : [0, 1.5];
    return {text: text.textContent, left: left + dx, right: right - dx, top: top + dy,
            bottom: bottom - dy};
  });
  labels.forEach((a, index) => {
    if (a.left < frame.left || a.right > frame.right || a.top < frame.top
        || a.bottom > frame.bottom) faults.push(`${seed}: ${a.text} is clipped`);
    for (const b of labels.slice(0, index))
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        faults.push(`${seed}: ${a.text} overlaps ${b.text}`);
  });
  return faults;
})"""


def show(page, markup):
    css = "".join((STYLES / name).read_text() for name in ("site.css", "figures.css"))
    page.set_viewport_size({"width": 360, "height": 640})
    page.set_content(f"<style>{css}</style>{markup}")


def test_no_label_overlaps_another_or_is_clipped(page):
    faults = {}
    for name in FIGURES:
        show(page, "".join(figure.svg for figure in sample_figures(name, 80)))
        if found := page.evaluate(FIND_FAULTS):
            faults[name] = found
    assert faults == {}


def test_labels_stay_apart_on_the_largest_figures(page):
    show(page, "".join(figure.svg for figure in figures_at_their_limits()))
    assert page.evaluate(FIND_FAULTS) == []


def test_the_measurement_notices_bad_labels(page):
    show(page, '<svg><text y="20">one</text><text y="24">two</text><text y="1">up</text></svg>')
    assert page.evaluate(FIND_FAULTS) == ["0: two overlaps one", "0: up is clipped"]


@pytest.mark.parametrize(
    ("scheme", "ink"), [("light", "rgb(31, 35, 40)"), ("dark", "rgb(232, 230, 225)")]
)
def test_lettering_follows_the_theme(page, scheme, ink):
    page.emulate_media(color_scheme=scheme)
    show(page, FIGURES["tree"]("A").svg)
    assert page.locator("text").evaluate("text => getComputedStyle(text).fill") == ink
