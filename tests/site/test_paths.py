import pytest
from django.urls import NoReverseMatch

from quizbank.site.paths import path_to


def test_a_path_holds_its_own_arguments_in_order():
    assert path_to("practice:next") == "/practice/next"
    assert path_to("teaching:move-item", 7, 31) == "/teach/quizzes/7/items/31/move/"
    assert path_to("teaching:move-item", 31, 7) == "/teach/quizzes/31/items/7/move/"
    assert path_to("courses:join", "a b?") == "/courses/join/a%20b%3F/"


@pytest.mark.parametrize("args", [(), (7,), (7, ""), (7, None)])
def test_a_missing_argument_is_an_error(args):
    with pytest.raises(NoReverseMatch):
        path_to("teaching:move-item", *args)
