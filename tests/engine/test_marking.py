import math

import pytest

from quizbank.engine import draw, mark
from tests.engine.writing import example, statuses, variant

# Precision is 3/4, recall is 3/5, F1 is 2/3, and `scaled` is 300 times that.
F1 = """
parts:
  - {name: p, ask: Precision, answer: 'precision(tp=3, fp=1)', decimals: 2}
  - {name: r, ask: Recall, answer: 'recall(tp=3, fn=2)', decimals: 2}
  - {name: f, ask: F1, answer: 2 * p * r / (p + r), decimals: 2}
  - {name: scaled, ask: Scaled, answer: 300 * f, decimals: 1}
"""


def last_status(body, **typed):
    return statuses(variant(body), **typed)[len(typed) - 1]


def test_each_part_gets_its_own_mark():
    marks = mark(variant(F1), {"p": "3/4", "r": "<b>", "f": "  "})
    assert [(each.part, each.status) for each in marks] == [
        ("p", "correct"),
        ("r", "invalid"),
        ("f", "blank"),
        ("scaled", "blank"),
    ]
    assert marks[0].value == "0.75"
    assert marks[1].feedback
    assert "<" not in marks[1].feedback


def test_one_slip_costs_marks_once_down_a_whole_chain():
    expected = ["incorrect", "correct", "follow_through", "follow_through"]
    assert statuses(variant(F1), p="0.25", r="0.6", f="0.35", scaled="105") == expected


def test_a_student_may_carry_on_from_their_unrounded_value():
    assert last_status(F1, p="0.25", r="0.6", f="0.35", scaled="105.9") == "follow_through"


def test_the_true_key_is_still_correct_after_a_slip():
    assert last_status(F1, p="0.25", r="0.6", f="0.67") == "correct"


def test_a_second_slip_is_incorrect():
    assert last_status(F1, p="0.25", r="0.6", f="0.425") == "incorrect"


@pytest.mark.parametrize(
    ("p", "r", "f"),
    [
        pytest.param("", "0.2", "0.32", id="blank"),
        pytest.param("what", "0.2", "0.32", id="unreadable"),
        pytest.param("3", "0.6", "1", id="a precision above 1"),
        pytest.param("0", "0.6", "0", id="precision 0, so F1 0"),
        pytest.param("0.001", "0.6", "0", id="nearly 0"),
        pytest.param("0", "0", "0", id="undefined"),
        pytest.param("0.3", "0.3", "0.3", id="one number copied three times"),
    ],
)
def test_follow_through_has_its_guards(p, r, f):
    assert last_status(F1, p=p, r=r, f=f) == "incorrect"


def test_follow_through_can_be_turned_off():
    strict = F1.replace("(p + r),", "(p + r), follow_through: false,")
    assert last_status(strict, p="0.25", r="0.6", f="0.35") == "incorrect"


@pytest.mark.parametrize(
    ("z", "p", "status"),
    [
        ("1", "0.73", "follow_through"),
        ("0", "0.5", "incorrect"),
        ("40", "1", "incorrect"),
        ("-60", "0", "incorrect"),
    ],
)
def test_an_input_that_saturates_or_skips_the_work_does_not_follow_through(z, p, status):
    body = """
    parts:
      - {name: z, ask: Score, answer: 2, decimals: 0}
      - {name: p, ask: Probability, answer: sigmoid(z), decimals: 2}
    """
    assert last_status(body, z=z, p=p) == status


def test_a_stated_domain_bounds_the_students_value():
    body = """
    parts:
      - {name: n, ask: Count, answer: 4, decimals: 0, domain: [1, inf]}
      - {name: twice, ask: Twice, answer: 2 * n, decimals: 0}
    """
    assert last_status(body, n="5", twice="10") == "follow_through"
    assert last_status(body, n="-5", twice="-10") == "incorrect"


def test_vectors_and_formulas_follow_through_too():
    body = """
    parts:
      - {name: w, kind: vector, ask: Weights, answer: [1, 2], decimals: 0}
      - {name: size, ask: Squared norm, answer: w @ w, decimals: 0}
      - {name: cost, kind: formula, symbols: [t], ask: Penalty, answer: size * t}
    """
    expected = ["incorrect", "follow_through", "follow_through"]
    assert statuses(variant(body), w="(1, 3)", size="10", cost="10t") == expected


def test_the_entropy_example_agrees_with_working_by_hand():
    def bits(counts):
        return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts)

    for seed in range(20):
        drawn = draw(example("information-gain"), seed)
        children = drawn.values["left"], drawn.values["right"]
        parent = sum(children)
        gain = bits(parent) - sum(sum(child) / sum(parent) * bits(child) for child in children)
        assert (
            statuses(drawn, h_parent=f"{bits(parent):.3f}", gain=f"{gain:.2f}") == ["correct"] * 2
        )
        nats = mark(drawn, {"h_parent": f"{bits(parent) * math.log(2):.3f}"})[0]
        assert nats.diagnosis == "natural-log"


@pytest.mark.parametrize(("side", "status"), [("A", "follow_through"), ("B", "incorrect")])
def test_follow_through_passes_a_choice_only_if_it_is_right(side, status):
    drawn = variant("""
        parts:
          - {name: z, ask: Score, answer: 4, decimals: 0}
          - name: side
            kind: choice
            ask: Side
            shuffle: false
            options: [{text: up, correct: true}, {text: down}]
          - {name: m, ask: Twice, answer: '2 * z if side == "A" else -2 * z', decimals: 0}
        """)
    assert statuses(drawn, z="5", side=side, m="10")[2] == status
