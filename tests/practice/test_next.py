import pytest

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import publish
from quizbank.site import memo
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in

pytestmark = pytest.mark.usefixtures("small_bank")


def ask(client, **form):
    return client.post("/practice/next", form, follow=True).text


def test_a_chosen_topic_is_kept_for_the_next_question(student):
    page = ask(signed_in(student), topic="entropy")
    assert "A sum, tripled" in page
    assert 'name="topic" value="entropy"' in page


def test_the_apps_own_pick_says_why(student):
    assert "This topic is new to you." in ask(signed_in(student))


def test_skipping_gives_another_template(student, small_bank):
    assert "A product" not in ask(signed_in(student), after=small_bank["product"].pk)


def test_new_numbers_are_new(student, small_bank):
    client = signed_in(student)
    drawn = {Practising(client, small_bank["chain"]).values["a"] for _ in range(6)}
    assert len(drawn) > 2


@pytest.mark.parametrize("flag", ["retired", "quiz_only"])
def test_a_template_that_is_not_for_practice_is_never_served(student, small_bank, flag):
    Template.objects.filter(slug="product").update(**{flag: True})
    memo.forget_all()
    client = signed_in(student)
    assert "A product" not in ask(client, template=small_bank["product"].pk)
    assert "no practice questions there" in ask(client, topic="gini")


def test_a_private_template_is_served_only_in_its_authors_courses(
    course, instructor, student, outsider
):
    source = PRODUCT.replace("A product", "Our own").replace("topic: gini", "topic: svm")
    own = publish(source, owner=instructor).template
    assert "Our own" in ask(signed_in(student), topic="svm")
    assert "Our own" not in ask(signed_in(outsider), template=own.pk)
    assert "Support vector" not in signed_in(outsider).get("/practice/").text


def test_history_lists_each_question_with_how_it_went(student, small_bank):
    client = signed_in(student)
    assert "will be kept here" in client.get("/practice/history/").text
    right, retried, _ = (Practising(client, small_bank["product"]) for _ in range(3))
    retried.answer(product=1)
    for question in (right, retried):
        question.answer(product=question.values["a"] * question.values["b"])
    rows = client.get("/practice/history/").context["rows"]
    assert [outcome for _, outcome, _ in rows] == ["Not answered", "Correct on a retry", "Correct"]


def test_a_cycle_takes_a_fixed_number_of_queries(student, django_assert_max_num_queries):
    client = signed_in(student)

    def cycle():
        url = client.post("/practice/next", {"topic": "gini"}, HTTP_HX_REQUEST="true")[
            "HX-Push-Url"
        ]
        client.post(url, {"part-product": "1"}, HTTP_HX_REQUEST="true")

    for _ in range(5):
        cycle()
    with django_assert_max_num_queries(13):  # two of them are the test's own savepoint
        cycle()
    assert ServedVariant.objects.filter(answers__status="incorrect").count() == 6
