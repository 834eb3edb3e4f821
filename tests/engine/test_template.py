from fractions import Fraction

import pytest

from quizbank.engine import TemplateError, load_template
from tests.engine.writing import example, load_faults, one_part, source, template
from tests.support.bank import CHAIN

PART = one_part("answer: 1\ndecimals: 0")


def test_a_template_describes_itself():
    relu = example("relu")
    assert (relu.topic, relu.difficulty, relu.hint_count) == ("relu-networks", 2, 0)
    assert [(part.name, part.kind, part.marks, part.exam_type) for part in relu.parts] == [
        ("y", "number", Fraction(1), "NAT"),
        ("gradient", "number", Fraction(2), "NAT"),
        ("claims", "multiple", Fraction(1), "MSQ"),
    ]


def test_every_fault_is_listed_in_line_order():
    faults = load_faults(
        source("""
        variables:
          total: 3
          half: totl / 2
        difficulty: hard
        question: |
          Fine so far.
          Then {{ hlaf }}.
        parts:
          - name: x
            ask: What?
            answr: half
            decimals: 1
        """)
    )
    assert [fault.line for fault in faults] == [3, 4, 7, 11]
    for fault, words in zip(faults, ["total", "1 to 3", "half", "`answer`"], strict=True):
        assert words in fault.message


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("hint: [Think.]\n" + PART, 1, "Did you mean `hints`?"),
        ("hints: Think.\n" + PART, 1, "must be a list"),
        ("hints:\n  - [Note, think]\n" + PART, 2, "single quotes"),
        ("question: Classify point #3.\n" + PART, 1, "drops everything"),
        ("tags: [Two Words]\n" + PART, 1, "small letters"),
        ("variables:\n  - a: 1\n" + PART, 2, "no dashes"),
        ("variables:\n  lambda: 1\n" + PART, 2, "`lam`"),
        ("variables:\n  2x: 1\n" + PART, 2, "start with a letter"),
        ("variables:\n  a:\n" + PART, 2, "`a` is empty"),
        ("variables:\n  a: b\n  b: 1\n" + PART, 2, "`b` is defined further down"),
        ("variables:\n  a: entropi([1, 2])\n" + PART, 2, "entropy"),
        ("variables:\n  x: 1\n" + PART, 4, "already the name of a variable"),
        (PART + PART.removeprefix("parts:\n"), 6, "an earlier part"),
        ("parts: []", 1, "from 1 to 12"),
        ("hints: [" + "a, " * 11 + "]\n" + PART, 1, "10"),
        ("difficulty: 1", 1, "`parts` is missing"),
        (one_part("kind: numbr"), 4, "Did you mean `number`?"),
        (one_part("answer: 1"), 2, "exactly one of"),
        (one_part("answer: 1\ndecimals: 1\ntolerance: 0.1"), 2, "exactly one of"),
        (one_part("answer: 1\ntolerance: -1"), 5, "negative"),
        (one_part("answer: 1\ndecimals: 0\nmarks: 0"), 6, "above 0"),
        (one_part("answer: 1\ndecimals: 0\nplain: maybe"), 6, "`true` or `false`"),
        (one_part("answer: 1\ndecimals: 0\ndomain: [1, 0]"), 6, "lower number first"),
        (one_part("answer: 1\ndecimals: 0\nshow: 2"), 6, "not a key of a number part"),
        (one_part("answer: integer(1, 9)\ndecimals: 0"), 4, "variables"),
        ("require: ['integer(1, 9) > 2']\n" + PART, 1, "variables"),
        ("question: Is it {{ integer(1, 9) }}?\n" + PART, 1, "variables"),
        ("question: Is it $\\frac{1$?\n" + PART, 1, "maths"),
    ],
)
def test_a_fault_is_explained_at_its_line(body, line, words):
    faults = load_faults(source(body))
    assert any(fault.line == line and words in fault.message for fault in faults), faults


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("question: |\n  First line.\n  It is {{ x }}.\n" + PART, 3),
        ("hints:\n  - It is near {{ x + 1 }}.\n" + PART, 2),
        (PART.replace("What is it?", "Is it {{ x }}?"), 3),
        (PART + "  - {name: y, ask: 'Double {{ x }}.', answer: 2 * x, decimals: 0}", 6),
        (
            PART + "  - name: y\n    kind: choice\n    ask: Which?\n    options:\n"
            "      - {text: '{{ x }}', correct: true}\n      - {text: Neither}",
            10,
        ),
    ],
)
def test_a_text_seen_before_answering_cannot_name_a_part(body, line):
    (fault,) = load_faults(source(body))
    assert fault.line == line
    assert "would show its key" in fault.message


def test_an_answer_cannot_name_a_later_part():
    body = one_part("answer: y\ndecimals: 0") + "  - {name: y, ask: And, answer: 1, decimals: 0}"
    (fault,) = load_faults(source(body))
    assert (fault.line, "defined further down" in fault.message) == (4, True)


def test_a_part_stands_alone_unless_it_names_an_earlier_one_or_says_otherwise():
    loaded = template(
        PART
        + "  - {name: builds, ask: And, answer: x + 1, decimals: 0}\n"
        + "  - {name: opts_out, ask: And, answer: 3, decimals: 0, standalone: false}\n"
        + "  - {name: opts_in, ask: And, answer: x + 3, decimals: 0, standalone: true}\n"
        + "  - name: picks\n    kind: choice\n    ask: Which?\n"
        + "    options: [{text: Up, correct: x > 0}, {text: Down}]"
    )
    assert [part.stands_alone for part in loaded.parts] == [True, False, False, True, False]


def test_mistakes_of_one_name_need_one_label():
    def labelled(*labels):
        source = CHAIN
        for key, label in zip(["a + b", "3 * total"], labels, strict=True):
            mistake = f"{{name: slip, label: {label}, value: a, feedback: Look again.}}"
            source = source.replace(f"answer: {key}", f"answer: {key}\n    mistakes: [{mistake}]")
        return load_template(source)

    assert labelled("Copied", "Copied").parts[1].describe("slip") == "Copied"
    with pytest.raises(TemplateError, match="gives `slip` another label"):
        labelled("Copied", "Forgot")
