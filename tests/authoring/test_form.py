"""The form's edits, read back by PyYAML itself and compared with the same edits to plain data."""

import copy
import json
import re
from random import Random

import pytest
import yaml
from django.conf import settings
from selectolax.lexbor import LexborHTMLParser

from quizbank import engine
from quizbank.authoring.form.edits import Edit, edited
from quizbank.authoring.form.outline import Outline
from quizbank.authoring.form.page import form_html
from quizbank.authoring.form.placing import placed
from quizbank.site.refusal import Refused
from tests.authoring.steps import opened, revise, send, words
from tests.support.bank import PRODUCT

BUILT_IN = sorted(settings.FIXTURES_DIR.glob("questions/*/*.yaml"))
AWKWARD = """\
# A note at the top.
id: awkward   # its name
title: 'Awkward: very'
topic: gini
tags:
- one
- two
variables: {a: 'integer(1, 9)', b: 3}
require:
question: >-  # folded
  Take {{ a }}
  and more.
      # not a comment
parts:
- ask: "First?"  # first key
  name: x
  # above the answer
  answer:
    - a
    - b
  kind: vector
  significant: 2
      # far in
- {name: y, kind: match, ask: Match., pairs: [{left: a, right: b}, {left: c, right: d}]}
hints: []
solution: Done."""
PIECES = [
    *("plain words", "a: b", "it's", '"quoted"', "# hash", "x #1", "{{ a }}", r"$\nu \beta\to$"),
    *(
        "[1, 2]",
        "- dash",
        "| bar",
        "*star",
        "null",
        "010",
        "é 𝑥",
        "\n",
        "\n\n    deep",
        "\t",
        ",",
        "%",
        "&a",
    ),
]


def loaded(source):
    def stripped(value):
        if isinstance(value, dict):
            return {key: stripped(each) for key, each in value.items()}
        return [stripped(each) for each in value] if isinstance(value, list) else value.strip()

    return stripped(yaml.load(source, yaml.CBaseLoader))


def comments(source):
    return re.findall(r"# (?!not a comment|hash)\w.*", source)


def holder(data, path):
    for step in path[:-1]:
        data = data[step]
    return data


def sources(rng, count):
    return [AWKWARD] * 3 + [path.read_text("utf-8") for path in rng.sample(BUILT_IN, count)]


def test_an_edit_changes_only_its_own_field():
    rng = Random(18)
    for source in sources(rng, 25):
        outline, before = Outline(source), loaded(source)
        boxes = [
            it for it in outline.fields.values() if it.widget in ("line", "passage", "expression")
        ]
        for box in rng.choices(boxes, k=15):
            typed = ("".join(rng.choices(PIECES, k=rng.randint(1, 3))).strip()) or "x"
            after = edited(outline, Edit(box.id, "set", typed))
            expected = copy.deepcopy(before)
            holder(expected, box.path)[box.path[-1]] = typed
            assert loaded(after) == expected, (box.id, typed)
            assert Outline(after).fields[box.id].value == typed
            assert all(comment in after for comment in comments(source)), (box.id, typed)
            if box.node:
                assert after.startswith(source[: box.node.start].rstrip())
                assert after.endswith(source[box.node.end :].partition("\n")[2])


def test_adding_moving_and_removing_change_only_their_own_list():
    rng = Random(19)
    for source in sources(rng, 8):
        outline, before = Outline(source), loaded(source)
        for listed in (each for each in outline.fields.values() if each.widget == "list"):
            size, name = len(listed.children), listed.path[-1]
            added = Outline(edited(outline, Edit(listed.id, "add")))
            assert len(added.fields[listed.id].children) == size + 1
            back = edited(added, Edit(f"{listed.id}-{size}", "remove"))
            assert back == source or (source is AWKWARD and not size), listed.id
            if size > 1:
                old = holder(before, listed.path)[name]
                moved = edited(outline, Edit(f"{listed.id}-0", "down"))
                new = holder(loaded(moved), listed.path)[name]
                first, second, *rest = old
                assert list(new) == [second, first, *rest]
                assert sorted(moved) == sorted(source)
                shorter = loaded(edited(outline, Edit(f"{listed.id}-0", "remove")))
                assert list(holder(shorter, listed.path)[name]) == [second, *rest]


def test_clearing_a_field_takes_its_key_out_and_leaves_its_comment():
    source = PRODUCT.replace("difficulty: 1", "difficulty: 1  # gently")
    after = edited(Outline(source), Edit("f-difficulty", "set", ""))
    assert after == PRODUCT.replace("difficulty: 1", "# gently")


def test_two_drawn_numbers_cannot_share_a_name():
    with pytest.raises(Refused, match="taken"):
        edited(Outline(PRODUCT), Edit("f-variables-1", "rename", "a"))
    renamed = edited(Outline(PRODUCT), Edit("f-variables-1", "rename", "c"))
    assert renamed == PRODUCT.replace("  b: ", "  c: ")


def test_a_change_of_kind_keeps_what_both_kinds_have():
    part = loaded(edited(Outline(PRODUCT), Edit("f-parts-0-kind", "set", "vector")))["parts"][0]
    assert part == loaded(PRODUCT)["parts"][0] | {"kind": "vector"}
    part = loaded(edited(Outline(PRODUCT), Edit("f-parts-0-kind", "set", "choice")))["parts"][0]
    assert part == {
        "name": "product",
        "kind": "choice",
        "ask": "What is their product?",
        "options": [{"text": ""}] * 3,
    }


def test_a_new_kind_gets_its_fields_with_no_second_description(monkeypatch):
    class Timed(engine.kinds.KINDS["number"]):
        kind = "timed"

        def __init__(self, fields, names):
            super().__init__(fields, names)
            self.ticks, self.clock_face = fields.flag("ticks"), fields.passage("clock_face", ())

    monkeypatch.setitem(engine.kinds.KINDS, "timed", Timed)
    fields = Outline(edited(Outline(PRODUCT), Edit("f-parts-0-kind", "set", "timed"))).fields
    face = fields["f-parts-0-clock_face"]
    assert (face.widget, face.words.label, face.is_blank) == ("passage", "Clock face", True)
    assert fields["f-parts-0-ticks"].widget == "flag"


def as_a_browser_sends(box):
    if box.tag == "select":
        return (box.css_first("option[selected]") or box.css_first("option")).attributes[
            "value"
        ] or ""
    if "data-tick" in box.attributes:
        return "true" * ("checked" in box.attributes)
    if box.attributes.get("type") == "checkbox":
        return str("checked" in box.attributes).lower()
    return box.text() if box.tag == "textarea" else box.attributes["value"] or ""


def test_every_built_in_question_goes_through_the_form_and_back_byte_for_byte(topics):
    for path in BUILT_IN:
        source = path.read_text("utf-8")
        page, outline = LexborHTMLParser(form_html(source, is_published=False)), Outline(source)
        assert not page.css(".kept"), path.name
        # Of an option's two boxes, the condition is the one in use if it holds anything.
        edits = {}
        for box in page.css("input[data-field], textarea[data-field], select[data-field]"):
            key = box.attributes["data-field"], box.attributes.get("data-does", "set")
            edits[key] = edits.get(key) or as_a_browser_sends(box)
        for (field, do), value in edits.items():
            assert edited(outline, Edit(field, do, value)) == source, (path.name, field)
        written = [it for it in outline.fields.values() if it.node and not it.children]
        assert {each.id for each in written} <= {field for field, _ in edits}, path.name


def by_form(client, draft, *edits):
    listed = [{"field": field, "do": do, "value": value} for field, do, value in edits]
    form = {"source": draft.source, "edits": json.dumps(listed)}
    return client.post(f"/bank/drafts/form?draft={draft.pk}", form).json()


@pytest.mark.parametrize("kind", engine.kinds.KINDS)
def test_a_blank_question_is_previewed_with_no_fault(author, kind):
    draft = opened(author.post("/bank/new/", {"kind": kind, "blank": "on"}))
    added = by_form(author, draft, ("f-parts-0-steps", "add", ""), ("f-hints", "add", ""))
    shown = words(send(author, draft, "preview", source=added["source"], seed=1))
    assert "Wording…" in shown
    assert "Still to fill in: Topic Wording" in shown


def test_names_follow_what_is_typed_until_they_are_changed_or_published(author, template):
    draft = opened(author.post("/bank/new/", {"kind": "number", "blank": "on"}))
    reply = by_form(
        author,
        draft,
        ("f-question", "set", "Pro"),
        ("f-question", "set", "Product. Take $x$."),
        ("f-parts-0-mistakes", "add", ""),
        ("f-parts-0-mistakes-0-feedback", "set", "You added them."),
    )
    data = loaded(reply["source"])
    assert (data["id"], data["title"], data["topic"]) == ("product-2", "Product", "gini")
    assert data["parts"][0]["mistakes"][0]["name"] == "you-added-them"
    own = by_form(author, draft, ("f-title", "set", "Mine"), ("f-question", "set", "Other words"))
    assert loaded(own["source"])["title"] == "Mine"
    renamed = by_form(author, revise(author, template), ("f-title", "set", "New"))
    assert renamed["source"] == PRODUCT.replace("A product", "New")


@pytest.mark.parametrize(
    ("old", "new", "field", "told"),
    [
        ("a * b", "a * b // (b - 20)", "f-parts-0-answer", "This draw has a = "),
        ("a * b", "a // a", "f-parts-0", "“Why the answer hardly varies”"),
        ("a + b", "a * b", "f-parts-0-mistakes-0", "would be marked right"),
        ("You added them.", "''", "f-parts-0-mistakes-0-feedback", "Fill this in."),
        ("    ask: What is their product?\n", "", "f-parts-0-ask", "Fill this in."),
        ("title: A product\n", "", "f-title", "Fill this in."),
        ("Multiply.", "Take $x.", "f-hints-0", "no closing"),
        ("integer(11, 49)", "integer(49, 11)", "f-variables-1", "integer"),
    ],
)
def test_a_fault_is_placed_beside_its_field(old, new, field, told):
    source = PRODUCT.replace(old, new, 1)
    first = placed(source, engine.check_template(source, draws=200).faults)[0]
    assert (first.field, told in first.message) == (field, True), first
