import json

import pytest

from quizbank.engine import check_template, reopen
from tests.engine.writing import load_faults, marked, one_part, source, variant

LDA = one_part("""
    kind: text
    accept: [linear discriminant analysis, LDA, "Fisher's rule", naive Bayes, C++, '-1', k-means]
    mistakes:
      - {name: no-labels, value: [PCA, principal components], feedback: It ignores the labels.}
""")


@pytest.mark.parametrize(
    "typed",
    [
        *("lda", " L D A ", "Linear-Discriminant  Analysis.", "lineardiscriminant analysis"),
        *("Fisher’s rule", "fishers rule", "Naïve Bayes", "c++", "−1", "K–Means", "ＬＤＡ"),
    ],
)
def test_a_spelling_is_right_however_it_is_typed(typed):
    assert marked(variant(LDA), typed).status == "correct"


@pytest.mark.parametrize("typed", ["linear", "QDA", "C", "1", "not LDA", "k-medoids"])
def test_other_words_are_wrong(typed):
    assert marked(variant(LDA), typed).status == "incorrect"


@pytest.mark.parametrize("typed", ["--", ".", "a" * 501])
def test_no_words_or_too_many_cost_no_try(typed):
    assert marked(variant(LDA), typed).status == "invalid"


def test_a_named_mistake_gives_its_feedback():
    result = marked(variant(LDA), "Principal-Components")
    assert (result.diagnosis, result.feedback) == ("no-labels", "It ignores the labels.")
    assert result.value == "principal components"


def test_the_accepted_word_may_be_drawn():
    body = one_part("kind: text\naccept: '{{ w }} norm'", "w: \"choice(['L1', 'L2'])\"")
    for seed in range(6):
        drawn = variant(body, seed)
        right = [word for word in ("L1", "L2") if marked(drawn, f"{word}-norm").status == "correct"]
        assert right == [drawn.values["w"]]


def test_a_further_spelling_is_accepted_and_kept_in_the_record():
    drawn = variant(LDA)
    record = json.loads(json.dumps(drawn.accepting("x", "Fisher LDA").record()))
    assert marked(reopen(drawn.template, record), "fisher-lda").status == "correct"
    assert marked(drawn, "fisher-lda").status == "incorrect"


def test_the_key_is_shown_as_text():
    (part,) = variant(one_part("kind: text\naccept: <b>$1")).parts
    assert part.shown_key == "&lt;b&gt;$1"


def test_a_part_needs_something_that_can_be_typed():
    assert "`accept` is missing" in load_faults(source(one_part("kind: text")))[0].message
    (fault,) = check_template(source(one_part("kind: text\naccept: ['--']")), draws=3).faults
    assert "Nobody could type" in fault.message
