from io import BytesIO

import pytest

from quizbank.answers.models import Answer
from quizbank.wsgi import application
from tests.support.bank import Practising
from tests.support.cast import signed_in


@pytest.mark.django_db(transaction=True)
def test_an_answer_cut_short_on_its_way_is_not_marked(rf, student, small_bank):
    client, token = signed_in(student), "a" * 32
    question = Practising(client, small_bank["product"])
    cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={token}"
    key = question.values["a"] * question.values["b"]
    form = f"csrfmiddlewaretoken={token}&part-product={key}".encode()

    def send(arrives):
        kind, statuses = "application/x-www-form-urlencoded", []
        environ = rf.post(question.url, form, kind, HTTP_COOKIE=cookies).environ
        environ["wsgi.input"] = BytesIO(arrives)
        application(environ, lambda status, headers: statuses.append(status))
        return statuses

    assert send(form[:-1]) == ["400 Bad Request"]
    assert not Answer.objects.exists()
    assert send(form) == ["200 OK"]
    assert Answer.objects.get().status == "correct"
