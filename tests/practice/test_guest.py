import re

import pytest

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.site import memo


@pytest.fixture
def sample(client, small_bank):
    page = client.get("/").text
    a, b = re.search(r"Take (\d+) and (\d+)", page).groups()
    return re.search(r'name="ticket" value="(.*?)"', page)[1], int(a) * int(b)


def test_a_guest_gets_a_verdict_and_a_solution_and_nothing_is_stored(client, sample):
    ticket, key = sample
    page = client.post("/", {"ticket": ticket, "part-product": key}).text
    assert "Correct." in page
    assert f"Multiplying gives {key}" in page
    assert "Incorrect." in client.post("/", {"ticket": ticket, "part-product": key + 1}).text
    assert not ServedVariant.objects.exists()


@pytest.mark.parametrize("typed", ["", "1 2"])
def test_no_answer_or_an_unreadable_one_does_not_show_the_key(client, sample, typed):
    page = client.post("/", {"ticket": sample[0], "part-product": typed}).text
    assert "Multiplying gives" not in page
    assert "Give an answer first" in page or "Could not be read" in page


def test_a_made_up_ticket_opens_nothing(client, sample):
    assert client.post("/", {"ticket": "W" + sample[0]}).status_code == 404


def test_the_front_page_says_when_there_is_no_bank(client, small_bank):
    Template.objects.update(retired=True)
    memo.forget_all()
    assert "not loaded yet" in client.get("/").text
