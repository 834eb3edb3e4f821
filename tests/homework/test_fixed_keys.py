"""Questions whose answer never changes cannot be earned by reading their solution."""

import pytest

from quizbank.bank.versions import publish
from tests.homework.doing import Working, make_homework, marks_of, pool, question, send
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in

FIXED = PRODUCT.replace("integer(101, 199)", "150").replace("integer(11, 49)", "12")

pytestmark = pytest.mark.usefixtures("topics", "clock")


def fixed(name):
    return publish(FIXED.replace("id: product", f"id: {name}"), owner=None).template


@pytest.mark.parametrize("is_named", [True, False])
def test_each_is_asked_once_even_if_the_topic_runs_out(course, student, is_named):
    one, other = fixed("one"), fixed("other")
    homework = make_homework(course, question(one) if is_named else pool("gini", 1))
    asked = []
    for _ in range(2):
        working = Working(student, homework)
        assert "is not asked again" in working.send(solution="show")
        asked.append(working.served.version.template)
    assert set(asked) == {one, other}
    assert "no question left" in send(student, "practice:next", series=homework.series).text
    assert student.variants.count() == 2


@pytest.mark.parametrize("is_named", [True, False])
def test_one_that_was_met_in_practice_gives_way(course, student, is_named):
    met, fresh = fixed("met"), publish(PRODUCT, owner=None)
    Practising(signed_in(student), met).answer(product="1")
    homework = make_homework(course, question(met) if is_named else pool("gini", 1))
    for _ in range(4):
        working = Working(student, homework)
        assert working.served.version == fresh
        working.miss()


def test_neither_practice_nor_a_small_topic_puts_marks_out_of_reach(course, student):
    Practising(signed_in(student), fixed("only")).answer(product="1")
    homework = make_homework(course, pool("gini", 2))
    for _ in range(2):
        Working(student, homework).solve()
    assert marks_of(student, homework) == 2


def test_a_pool_asks_none_that_practice_would_give_away_while_it_has_another(course, student):
    fresh = publish(PRODUCT, owner=None)
    for name in ("one", "other"):
        fixed(name)
    homework = make_homework(course, pool("gini", 3))
    for _ in range(3):
        working = Working(student, homework)
        assert working.served.version == fresh
        working.solve()
