"""Exporting without a database, and writing small Moodle files."""

import io
import zipfile
from pathlib import Path
from random import Random
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from quizbank import engine
from quizbank.bank.versions import Published
from quizbank.lms_files.incoming.files import read_moodle
from quizbank.lms_files.outgoing.selection import Selection
from quizbank.lms_files.outgoing.targets import TARGETS

SAMPLE = Path(__file__).with_name("sample.xml").read_bytes()
WORDS = """
  - name: method
    kind: text
    ask: Name the method.
    accept: [LDA, 'A* & {b}']
    mistakes:
      - {name: no-labels, value: k-means, feedback: That has no labels.}
"""
PAIRS = """
  - name: uses
    kind: match
    ask: Match each task to a method.
    pairs:
      - {left: Clustering, right: k-medoids & friends}
      - {left: Reducing dimensions, right: PCA}
    extra: [Bagging]
"""
HEADING = "id: words\ntitle: Words\ntopic: gini\nquestion: Think of methods.\nparts:"
WORDS_AND_PAIRS = HEADING + WORDS + PAIRS


def selection_of(*sources):
    versions = (Published(0, 0, None, engine.load_template(source), None) for source in sources)
    return Selection("Week 1/2", tuple(versions))


def exported(target, selection, count=2):
    return TARGETS[target].export(selection, count, Random(1))


def moodle_questions(data):
    questions = ElementTree.fromstring(data)
    return [each for each in questions if each.get("type") not in ("category", "description")]


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def qti_groups(data):
    files = unzipped(data)
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    path = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return ElementTree.fromstring(files[path]).findall("{*}assessment/{*}section/{*}section")


def imported(body, kind="numerical", text="Work it out.", form="html"):
    """The reading of a file with one question."""
    question = (
        f'<question type="{kind}"><name><text>One</text></name>'
        f'<questiontext format="{form}"><text>{escape(text)}</text></questiontext>{body}</question>'
    )
    return read_moodle(f"<quiz>{question}</quiz>".encode(), "gini")


def answer(text, percent=100, tolerance=0, tolerance_type=2, feedback=""):
    return (
        f'<answer fraction="{percent}"><text>{escape(str(text))}</text>'
        f"<tolerance>{tolerance}</tolerance><tolerancetype>{tolerance_type}</tolerancetype>"
        f"<feedback><text>{feedback}</text></feedback></answer>"
    )


def stored(**columns):
    def items(values):
        item = "<dataset_item><number>{}</number><value>{}</value></dataset_item>"
        return "".join(item.format(*each) for each in enumerate(values, start=1))

    definitions = "".join(
        f"<dataset_definition><name><text>{name}</text></name>"
        f"<dataset_items>{items(values)}</dataset_items></dataset_definition>"
        for name, values in columns.items()
    )
    return f"<dataset_definitions>{definitions}</dataset_definitions>"


def variant_of(converted, seed=0):
    return engine.draw(engine.load_template(converted.source), seed)
