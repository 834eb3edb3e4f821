from fractions import Fraction

import pytest

from grading import Unreadable
from grading.choices import gate_penalty, guess_chance, read_choice


def test_letters_become_places():
    assert read_choice("B", 4, several=False) == {1}
    assert read_choice("c, A", 4, several=True) == {0, 2}


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "Choose an"), ("E", "A to D"), ("AB", "only one")]
)
def test_a_bad_single_choice_is_refused(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_choice(typed, 4, several=False)


def test_a_blind_guess_has_its_chance():
    assert guess_chance(4, several=False) == 1 / 4
    assert guess_chance(4, several=True) == 1 / 15


def test_the_gate_penalty_keeps_thirds_exact():
    assert gate_penalty(2) == Fraction(2, 3)
