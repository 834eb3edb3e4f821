"""The key to papers that were printed from a template with a fault."""

import re
from random import Random

import pytest
from django.urls import reverse

from quizbank.bank.versions import publish
from quizbank.lms_files.printing import draw_set
from tests.quizzes.sitting import make_quiz
from tests.regrading.repairing import (
    WRONG_CHAIN,
    answer,
    publish_copy,
    repair,
    take_back,
    true_answers,
)
from tests.support.bank import CHAIN, PICK
from tests.support.cast import signed_in


class Printed:
    def __init__(self, instructor, course, source, owner):
        self.template = publish(source, owner=owner).template
        self.quiz = make_quiz(course, [self.template])
        self.set = draw_set(self.quiz, 3, Random(1))
        self.client = signed_in(instructor)

    def page(self, show, query=""):
        path = reverse(f"lms_files:{show}", args=[self.set.pk])
        text = re.sub(r"<[^>]+>", " ", self.client.get(path + query).text)
        return " ".join(text.split())

    def numbers(self):
        found = re.findall(r"Take (\d+) and (\d+)", self.page("papers"))
        assert len(found) == 3
        return [(int(a), int(b)) for a, b in found]


@pytest.fixture
def printed(instructor, course, topics):
    return lambda source, owner=instructor: Printed(instructor, course, source, owner)


def test_the_key_and_solutions_follow_a_correction_and_say_what_changed(printed, instructor):
    papers = printed(WRONG_CHAIN)
    numbers = papers.numbers()
    publish(CHAIN, owner=instructor)
    key, solutions = papers.page("key"), papers.page("solutions")
    assert papers.numbers() == numbers
    assert "now version 2, was printed 3 times. The key changes on 3." in key
    assert "wording differs" not in key
    for a, b in numbers:
        assert re.search(rf"1 \(a\) {a + b} [^(]*Corrected. It was {a - b} ", key)
        assert f"The sum is {a + b}, and three times that is {3 * (a + b)}." in solutions
        assert f"1 (a) {a - b} " in papers.page("key", "?as-drawn")


def test_a_key_that_cannot_be_worked_out_again_is_marked_as_the_old_one(printed, instructor):
    papers = printed(WRONG_CHAIN)
    publish(CHAIN.replace("b: integer(11, 49)", "b: 20"), owner=instructor)
    key = papers.page("key")
    assert "3 cannot be worked out again" in key
    assert "which this version does not draw" in key
    assert key.count("The old key.") == 6
    assert all(f"1 (a) {a - b} " in key for a, b in papers.numbers())


def test_new_wording_is_shown_beside_what_was_printed(printed, instructor):
    papers = printed(WRONG_CHAIN)
    publish(CHAIN.replace("What is their sum?", "Add them."), owner=instructor)
    assert papers.page("key").count("Corrected, for wording that differs") == 6
    solutions = papers.page("solutions")
    assert solutions.count("What is their sum?") == solutions.count("Add them.") == 3


def test_options_keep_their_printed_letters(printed, instructor):
    moved = PICK.replace("        correct: true\n", "").replace(
        "+ 1 }}'", "+ 1 }}'\n        correct: true"
    )
    papers = printed(moved)
    publish(PICK, owner=instructor)
    options = re.findall(r"\b([A-D]) (\d+)", papers.page("papers"))
    even = [(letter, text) for letter, text in options if int(text) % 2 == 0]
    assert len(even) == 3
    assert re.findall(r"([A-D]) Corrected", papers.page("key")) == [letter for letter, _ in even]
    assert re.findall(r"([A-D]) (\d+) Right", papers.page("solutions")) == even


def test_a_wider_range_and_marks_to_all_reach_paper(printed, instructor, course, student):
    papers = printed(CHAIN)
    answer(papers.quiz, student, true_answers)
    repair(instructor, course, papers.template, "widen", ranged_part="total", tolerance="2")
    assert all(f"{a + b - 2} to {a + b + 2}" in papers.page("key") for a, b in papers.numbers())
    repair(instructor, course, papers.template, "award", awarded_part="triple")
    assert papers.page("key").count("Marks given to all") == 3
    take_back(instructor).apply()
    assert "Marks given to all" not in papers.page("key")


def test_a_copy_that_regraded_the_quiz_corrects_its_papers(printed, instructor, course, student):
    papers = printed(WRONG_CHAIN, owner=None)
    answer(papers.quiz, student, true_answers)
    copy = publish_copy(CHAIN, papers.template, instructor)
    repair(instructor, course, papers.template, version=copy.pk)
    assert all(f"1 (a) {a + b} " in papers.page("key") for a, b in papers.numbers())


def test_a_version_whose_fix_was_taken_back_corrects_nothing(printed, instructor, course, student):
    papers = printed(CHAIN)
    answer(papers.quiz, student, true_answers)
    repair(instructor, course, papers.template, version=publish(WRONG_CHAIN, owner=instructor).pk)
    assert "Corrected" in papers.page("key")
    take_back(instructor).apply()
    assert "Corrected" not in papers.page("key")
