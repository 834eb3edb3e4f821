"""Reads a figure back from its markup, as a student reads it from the page."""

import re
from xml.etree import ElementTree

import numpy as np


def elements(figure, tag, painted=""):
    root = ElementTree.fromstring(figure.svg)
    return [each for each in root.iterfind(f"{{*}}{tag}") if painted in each.get("class")]


def place(text):
    """The point halfway up a text element's letters."""
    return float(text.get("x")), float(text.get("y")) - 0.35 * float(text.get("font-size", 13))


def words(figure):
    return [text.text for text in elements(figure, "text")]


def place_of(figure, word):
    (text,) = (each for each in elements(figure, "text") if each.text == word)
    return place(text)


def runs(path):
    """The absolute points of each stretch of a path."""
    return [
        [tuple(map(float, pair.split(","))) for pair in run.split()]
        for run in re.findall(r"M([-\d., ]+)", path.get("d"))
    ]


class Scales:
    """The map from the page back to data, fitted to the tick labels alone."""

    def __init__(self, figure):
        ticks = {"middle": [], "end": []}
        for text in elements(figure, "text", "fill-muted"):
            top, _, bottom = text.text.replace("−", "-").partition("/")
            ticks[text.get("text-anchor", "middle")].append(
                (*place(text), float(top) / float(bottom or 1))
            )
        across, up = np.array(ticks["middle"]), np.array(ticks["end"])
        self.x = np.polyfit(across[:, 0], across[:, 2], 1) if len(across) else [1, 0]
        self.y = np.polyfit(up[:, 1], up[:, 2], 1)

    def data(self, points):
        return np.array([[np.polyval(self.x, x), np.polyval(self.y, y)] for x, y in points])
