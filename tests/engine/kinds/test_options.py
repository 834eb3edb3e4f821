from collections import Counter

import pytest

from quizbank import engine
from quizbank.engine import draw
from tests.engine.writing import load_faults, marked, one_part, source, template


def pool(kind, right, wrong, extra=""):
    options = [f"{{text: T{n}, correct: true, feedback: Yes{n}}}" for n in range(right)]
    options += [f"{{text: F{n}, feedback: No{n}}}" for n in range(wrong)]
    return one_part(f"kind: {kind}\noptions: [{', '.join(options)}]\n{extra}")


def shown(body, draws=200):
    loaded = template(body)
    parts = (draw(loaded, seed).parts[0] for seed in range(draws))
    return [[option.text for option in part.options] for part in parts]


def in_order(*args):
    return draw(template(pool(*args, "shuffle: false")), 0)


@pytest.mark.parametrize(("right", "wrong"), [("TRUE", "FALSE"), ("yes", "no"), ("Yes", "False")])
def test_an_option_is_marked_right_in_any_spelling_that_a_flag_takes(right, wrong):
    options = f"[{{text: T, correct: {right}}}, {{text: F, correct: {wrong}}}]"
    [part] = draw(template(one_part(f"kind: choice\noptions: {options}")), 0).parts
    assert {option.text: option.correct for option in part.options} == {"T": True, "F": False}


def test_a_variable_called_no_is_still_a_variable():
    options = "[{text: T, correct: no}, {text: F}]"
    [part] = draw(template(one_part(f"kind: choice\noptions: {options}", "no: 1 < 2")), 0).parts
    assert [option.text for option in part.options if option.correct] == ["T"]


def test_options_are_shuffled_unless_the_author_says_not():
    places = Counter(texts.index("T0") for texts in shown(pool("choice", 1, 3)))
    assert all(30 < places[place] < 70 for place in range(4))
    assert shown(pool("choice", 1, 2, "shuffle: false"), 5) == [["T0", "F0", "F1"]] * 5


def test_the_key_follows_the_shuffle():
    loaded = template(pool("choice", 1, 3))
    for seed in range(10):
        drawn = draw(loaded, seed)
        for option in drawn.parts[0].options:
            result = marked(drawn, option.letter)
            assert (result.status == "correct") is (option.text == "T0") is option.correct
            assert result.value == str(["T0", "F0", "F1", "F2"].index(option.text))


def test_a_choice_shows_one_of_several_right_options():
    draws = shown(pool("choice", 3, 5, "show: 4"))
    assert {tuple(text for text in texts if text[0] == "T") for texts in draws} == {
        ("T0",),
        ("T1",),
        ("T2",),
    }
    assert {len(texts) for texts in draws} == {4}


def test_no_set_of_ticks_is_a_better_guess_than_another():
    draws = shown(pool("multiple", 4, 4, "show: 4"))
    keys = Counter(tuple(text[0] == "T" for text in texts) for texts in draws)
    assert len(keys) == 15
    assert max(keys.values()) < 2 * len(draws) / 15


@pytest.mark.parametrize(
    ("typed", "status", "value"),
    [
        ("AB", "correct", "0,1"),
        ("BA", "correct", "0,1"),
        ("A", "incorrect", "0"),
        ("ABC", "incorrect", "0,1,2"),
        ("AE", "invalid", ""),
    ],
)
def test_a_multiple_is_all_or_nothing(typed, status, value):
    result = marked(in_order("multiple", 2, 2), typed)
    assert (result.status, result.value) == (status, value)


def test_a_choice_takes_one_letter():
    assert marked(in_order("choice", 1, 3), "AB").status == "invalid"


@pytest.mark.parametrize(
    ("options", "typed", "feedback", "reveals"),
    [
        (("choice", 1, 3), "C", "No1", False),
        (("choice", 1, 1), "B", "No0", True),
        (("multiple", 2, 2), "AD", "(D) No1", True),
        (("multiple", 2, 2), "A", "", False),
    ],
)
def test_feedback_says_whether_it_gives_the_key_away(options, typed, feedback, reveals):
    result = marked(in_order(*options), typed)
    assert (result.feedback, result.reveals_key) == (feedback, reveals)


def test_an_option_can_depend_on_the_draw():
    options = "[{text: 'Is {{ a }}', correct: true}, {text: Other}, {text: Odd, when: a == 1}]"
    body = one_part(f"kind: choice\nshuffle: false\noptions: {options}", "a: 'integer(1, 2)'")
    assert set(map(tuple, shown(body, 20))) == {("Is 1", "Other", "Odd"), ("Is 2", "Other")}


@pytest.mark.parametrize(
    "lines",
    [
        "kind: choice\noptions: [{text: '{{ a }}', correct: true}, {text: '{{ 2 * a - 1 }}'}]",
        "kind: multiple\noptions: [{text: Two, correct: a == 2}, {text: Never}]",
    ],
)
def test_twin_options_or_none_right_are_redrawn(lines):
    loaded = template(one_part(lines, "a: 'integer(1, 2)'"))
    assert {draw(loaded, seed, strict=True).values["a"] for seed in range(20)} == {2}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (pool("choice", 0, 3), "No option is right"),
        (pool("choice", 1, 0), "from 2 to 40"),
        (pool("choice", 1, 2, "show: 4"), "only 3 options"),
        (pool("multiple", 6, 6), "Add `show"),
    ],
)
def test_an_unworkable_pool_is_refused(body, words):
    (fault,) = load_faults(source(body))
    assert words in fault.message


def test_a_false_option_never_reads_as_a_true_one_that_is_not_shown():
    lines = """
        kind: multiple
        show: 2
        options:
          - {text: 'It is {{ a }}.', correct: true}
          - {text: 'It is {{ b }}.'}
          - {text: It is positive., correct: true}
        """
    written = template(one_part(lines, "a: 'integer(1, 2)', b: 'integer(1, 2)'"))
    drawn = [engine.draw(written, seed) for seed in range(60)]
    with_the_false = [each for each in drawn if 1 in each.parts[0].state["shown"]]
    assert {each.values["a"] == each.values["b"] for each in with_the_false} == {False}


def test_a_regrade_never_swaps_in_an_option_that_was_not_shown():
    def pool(*texts):
        options = ", ".join(f"{{text: {text}, correct: {text[0] == 'T'}}}" for text in texts)
        return template(one_part(f"kind: multiple\nshow: 2\noptions: [{options.lower()}]"))

    drawn = (engine.draw(pool("T1", "T2", "F1"), seed) for seed in range(50))
    served = next(each for each in drawn if 2 not in each.parts[0].state["shown"])
    assert engine.rederive(pool("T1", "T3", "F1"), served.record()).parts[0].right_answer == "AB"
    with pytest.raises(engine.DrawError, match="cannot be found"):
        engine.rederive(pool("T1", "F1", "T3"), served.record())
