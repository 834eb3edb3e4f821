"""What cannot be stored is never called saved, and can be sent again afterwards."""

from random import Random

import pytest
from django.utils import timezone

from quizbank.answers.models import Answer, Mastery
from quizbank.quizzes.sheet import stamp_of, typed_in
from quizbank.quizzes.starting import start
from tests.operations.faults import full_database, locked_database
from tests.quizzes.sitting import make_quiz
from tests.support.bank import Practising
from tests.support.cast import signed_in

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.parametrize("fault", [full_database, locked_database]),
]


@pytest.fixture
def client(student):
    client = signed_in(student)
    client.raise_request_exception = False
    return client


def assert_told_to_try_again(response, kind):
    assert response.status_code == 503
    assert response["Content-Type"].startswith(kind)
    assert "may not have been saved" in response.text
    assert response["Retry-After"] == "10"


def test_a_quiz_save_is_refused_and_works_later(fault, client, student, course, small_bank):
    now = timezone.now()
    attempt = start(make_quiz(course, [small_bank["product"]]), student, now, Random(1))
    changes = [{"position": 0, "answers": {"product": ["42", stamp_of(now)]}}]

    def hand_in():
        url, body = f"/quizzes/attempts/{attempt.pk}/save", {"changes": changes, "submit": True}
        response = client.post(url, body, "application/json", HTTP_ACCEPT="application/json")
        attempt.refresh_from_db()
        return response

    with fault("quizzes_attempt"):
        refusal = hand_in()
    assert_told_to_try_again(refusal, "text/plain")
    assert (typed_in(attempt.sheet[0]), attempt.submitted) == ({"product": ""}, False)

    assert hand_in().status_code == 200
    assert (typed_in(attempt.sheet[0]), attempt.submitted) == ({"product": "42"}, True)


def test_a_practice_answer_is_refused_and_counts_once_later(fault, client, small_bank):
    question = Practising(client, small_bank["product"])
    form = {"part-product": question.values["a"] * question.values["b"]}

    with fault("answers_answer"):
        to_htmx = client.post(question.url, form, HTTP_HX_REQUEST="true")
        to_a_form = client.post(question.url, form)
    assert_told_to_try_again(to_htmx, "text/plain")
    assert_told_to_try_again(to_a_form, "text/html")
    assert not Answer.objects.exists()
    assert not Mastery.objects.exists()

    assert client.post(question.url, form).status_code == 200
    assert Answer.objects.get().status == "correct"
