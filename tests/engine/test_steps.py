import json

import pytest

from quizbank.engine import check_template, draw, reopen
from tests.engine.test_commands import run
from tests.engine.writing import load_faults, source, statuses, template

PLAIN = """
variables:
  a: integer(2, 90)
  b: integer(2, 90)
question: Take {{ a }} and {{ b }}.
parts:
  - name: mean
    ask: What is their mean?
    answer: (a + b) / 2
    decimals: 1
"""
STEPPED = f"""{PLAIN}\
    steps:
      - name: total
        ask: What is their sum?
        answer: a + b
        decimals: 0
        solution: It is {{{{ total }}}}.
        mistakes: [{{name: doubled, value: a + b + (a > 9), feedback: One too many.}}]
      - name: then
        kind: choice
        ask: What comes next?
        options: [{{text: Halve, correct: total > mean}}, {{text: Double}}, {{text: Square}}]
"""


def test_steps_use_the_numbers_of_a_variant_stored_before_they_were_added():
    for seed in range(20):
        before = draw(template(PLAIN), seed)
        assert draw(template(STEPPED), seed).record() == before.record()
        steps = reopen(template(STEPPED), json.loads(json.dumps(before.record()))).steps("mean")
        total = before.values["a"] + before.values["b"]
        (halve,) = (each.letter for each in steps.parts[1].options if each.text == "Halve")
        assert statuses(steps, total=str(total), then=halve) == ["correct", "correct"]
        assert steps.working(steps.parts[0]) == f"<p>It is {total}.</p>"
        assert (
            steps.parts[1].options == draw(template(STEPPED), seed).steps("mean").parts[1].options
        )


def test_a_failing_step_is_refused_by_the_check_and_spared_a_student():
    broken = STEPPED.replace("answer: a + b", "answer: a // (b - b)")
    assert check_template(source(STEPPED), draws=200).passed
    assert [fault.line for fault in check_template(source(broken), draws=5).faults] == [13]
    assert draw(template(broken), 0).steps("mean").parts == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: then", "name: a", "already the name of a variable"),
        ("name: then", "name: mean", "already the name of a part"),
        ("their sum?", "twice {{ mean }}?", "would show its key"),
        ("(a + b) / 2", "total / 2", "total"),
        ("decimals: 0", "decimals: 0\n        steps: []", "not a key of a number step"),
        ("Double}", "Double}, {text: Double}", "A step never causes a redraw"),
    ],
)
def test_a_faulty_step_is_refused(old, new, message):
    faults = check_template(source(STEPPED.replace(old, new)), draws=3).faults
    assert message in faults[0].message


def test_a_step_needs_a_name():
    assert "`name` is missing" in str(
        load_faults(source(STEPPED.replace("name: then", "marks: 1")))
    )


def test_the_commands_show_steps_and_mark_what_is_tried(tmp_path):
    path = tmp_path / "mean.yaml"
    path.write_text(source(STEPPED))
    total = sum(draw(template(PLAIN), 0).values.values())
    tries = ("--try", f"mean={total}/2", "--try", "total=1")
    (part,) = json.loads(run("preview", str(path), "--json", *tries)[1])["parts"]
    assert (part["kind"], part["status"]) == ("number", "correct")
    assert [(step["kind"], step["status"]) for step in part["steps"]] == [
        ("number", "incorrect"),
        ("choice", "blank"),
    ]
    assert f"It is {total}." in run("preview", str(path))[1]
    (entry,) = json.loads(run("check_templates", str(path), "--json", "--draws", "20")[1])
    assert (entry["steps"], entry["difficulty"], entry["kinds"]) == (2, 2, ["number"])
