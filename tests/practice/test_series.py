import pytest

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.practice import series
from quizbank.site.refusal import Refused
from tests.support.cast import signed_in


class Pair(series.Series):
    kind, heading, url, length = "pair", "Two sums", "/practice/history/", 2

    def ask(self, place, now, rng):
        if self.key == 2:
            raise Refused("That pair has closed.")
        return series.Ask(Template.objects.get(slug=["product", "chain"][place - 1]).current_id)


@pytest.fixture
def client(student, small_bank, monkeypatch):
    monkeypatch.setitem(series._openers, "pair", lambda who, key: Pair(who, key) if key else None)
    return signed_in(student)


def ask(client, **form):
    return client.post("/practice/next", {"series": "pair:1", **form}).url


def test_a_series_runs_in_order_and_ends_on_its_own_page(client):
    first = client.post(ask(client), {"solution": "show"}).text
    assert all(words in first for words in ("Two sums", "A product", "1 of 2", "Next question"))
    second = client.post(ask(client, after_place=1), {"solution": "show"}).text
    assert all(words in second for words in ("A sum, tripled", "2 of 2 done", "Finish"))
    assert ask(client, after_place=2) == ask(client) == Pair.url


def test_a_place_is_resumed_until_it_is_finished_and_then_drawn_anew(client):
    url = ask(client, place=2)
    assert ask(client, place=2) == url
    client.post(url, {"solution": "show"})
    assert ask(client, place=2) != url
    assert list(ServedVariant.objects.values_list("series", "place")) == [("pair:1", 2)] * 2


def test_a_refusal_is_shown_on_the_series_page(client):
    page = client.post("/practice/next", {"series": "pair:2"}, follow=True)
    assert "That pair has closed." in page.text


@pytest.mark.parametrize("name", ["pair:0", "pair", "other:1", "pair:" + "9" * 40])
def test_a_series_that_is_not_the_students_does_not_exist(client, name):
    assert client.post("/practice/next", {"series": name}).status_code == 404
