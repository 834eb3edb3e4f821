"""Short answers and matching, in from Moodle and out to both systems."""

import pytest

from quizbank import engine
from quizbank.lms_files.incoming.files import read_moodle
from tests.lms_files.files import (
    HEADING,
    PAIRS,
    WORDS,
    WORDS_AND_PAIRS,
    answer,
    exported,
    imported,
    qti_groups,
    selection_of,
    variant_of,
)


def verdicts(variant, name, *typed):
    return [
        next(m for m in engine.mark(variant, {name: each}) if m.part == name).status
        for each in typed
    ]


def through_moodle(source):
    (back,) = read_moodle(exported("moodle", selection_of(source), 1), "gini").converted
    assert not back.faults
    return variant_of(back)


def test_a_short_answer_keeps_its_spellings_and_feedback_and_reports_its_wildcards():
    body = (
        answer("PCA")
        + answer("*principal comp*")
        + answer("p*a")
        + answer("LDA", 0, feedback="No.")
    )
    (question,) = imported(body + "<usecase>1</usecase>", "shortanswer").converted
    variant = variant_of(question)
    typed = ("pca", "Principal comp", "pa", "lda")
    assert verdicts(variant, "answer", *typed) == ["correct", "correct", "incorrect", "incorrect"]
    assert engine.mark(variant, {"answer": "lda"})[0].feedback == "No."
    assert [
        w for w in ("stand alone", "p*a", "Capital") if w not in " ".join(question.losses)
    ] == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [(answer("Co") + answer("CO", 0), "only in case"), (answer("*"), "free of wildcards")],
)
def test_a_short_answer_that_would_be_misgraded_is_skipped(body, reason):
    assert reason in imported(body, "shortanswer").skipped[0].reason


def test_a_cloze_takes_short_answer_gaps():
    text = "A {1:SHORTANSWER:=stump~=decision stump} has {2:NM:=2} leaves, as a {:SA:=tree}."
    variant = variant_of(imported("", "cloze", text).converted[0])
    assert [part.right_answer for part in variant.parts] == ["stump", "2", "tree"]
    assert verdicts(variant, "part1", "Decision-stump", "tree") == ["correct", "incorrect"]


def test_a_word_answer_comes_back_from_moodle():
    variant = through_moodle(HEADING + WORDS)
    assert variant.parts[0].spellings == ["LDA", "A* & {b}"]
    assert engine.mark(variant, {"answer": "k-means"})[0].feedback == "That has no labels."


def test_a_matching_comes_back_from_moodle_with_its_extra_side():
    (part,) = through_moodle(HEADING + PAIRS).parts
    assert {left.text: right.text for left, right in part.key.items()} == {
        "Clustering": "k-medoids &amp; friends",
        "Reducing dimensions": "PCA",
    }
    assert len(part.rights) == 3


def test_sides_with_maths_are_listed_above_drop_downs_of_their_letters():
    variant = through_moodle(HEADING + PAIRS.replace("PCA", "$x^2$"))
    (part,) = variant.parts
    assert {right.text for right in part.rights} == {"(A)", "(B)", "(C)"}
    assert "<msup>" in variant.question()


def test_among_other_parts_each_pair_is_a_gap():
    words, *pairs = through_moodle(WORDS_AND_PAIRS).parts
    assert words.spellings == ["LDA", "A* & {b}"]
    right = {option.text for part in pairs for option in part.options if option.correct}
    assert right == {"k-medoids &amp; friends", "PCA"}
    assert words.marks == sum(part.marks for part in pairs)


def test_canvas_gets_a_short_answer_and_a_matching():
    words, pairs = qti_groups(exported("canvas", selection_of(WORDS_AND_PAIRS), 1))
    assert words.findtext(".//{*}fieldentry") == "short_answer_question"
    assert [each.text for each in words.findall(".//{*}varequal")] == ["LDA", "A* & {b}"]
    assert pairs.findtext(".//{*}fieldentry") == "matching_question"
    keys = {each.get("respident"): each.text for each in pairs.findall(".//{*}varequal")}
    assert {
        each.findtext("{*}material/{*}mattext"): each.findtext(
            f".//{{*}}response_label[@ident='{keys[each.get('ident')]}']//{{*}}mattext"
        )
        for each in pairs.findall(".//{*}response_lid")
    } == {"Clustering": "k-medoids & friends", "Reducing dimensions": "PCA"}
