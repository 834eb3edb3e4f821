"""Topics, search, bookmarks and past questions."""

import json

import pytest
from django.conf import settings

from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish
from quizbank.practice.models import Bookmark
from quizbank.site import memo
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in

pytestmark = pytest.mark.usefixtures("small_bank")


def like_product(slug, title, wording="Take", topic="gini", owner=None):
    source = PRODUCT.replace("id: product", f"id: {slug}\ntags: [{slug}-tag]")
    source = source.replace("A product", title).replace("Take", wording)
    return publish(source.replace("topic: gini", f"topic: {topic}"), owner=owner).template


def found(client, query):
    return [each.entry.title for each in client.get("/search/", {"q": query}).context["page"]]


@pytest.mark.parametrize(
    ("query", "wording"),
    [
        ("regularization", "With regularisation take"),
        ("Neighbours", "One neighbor has"),
        ("centered", "The centred data are"),
        ("labeled", "Those labelled are"),
        ("MLE", "By maximum likelihood take"),
        ("singular value decomposition", "The SVD has"),
        ("naive bayes", "Naïve Bayes has"),
        ("probabilities", "A probability has"),
        ("what is the dendro", "A dendrogram has"),
        ("wanted tag", "Take"),
    ],
)
def test_search_finds_either_spelling_and_abbreviations(client, query, wording):
    like_product("wanted", "The one", wording)
    assert found(client, query) == ["The one"]


def test_a_title_ranks_above_wording_and_every_word_must_match(client):
    like_product("first", "In passing", "A kernel has")
    like_product("second", "A kernel")
    assert found(client, "kernel") == ["A kernel", "In passing"]
    assert found(client, "kernel even") == found(client, "<") == []
    assert found(client, "Multiplying") == []  # a solution is not searched


def test_a_letter_stays_with_the_name_that_it_begins(client):
    like_product("wanted", "The one", "The p-value is")
    like_product("other", "Another", "If p has this value")
    assert found(client, "p-value") == found(client, "p value") == ["The one"]


def test_a_mistyped_search_offers_the_nearest_word_that_the_reader_may_see(client, instructor):
    like_product("wanted", "Missing eigenvalues")
    like_product("private", "Secret kernels", owner=instructor)
    assert 'href="?q=eigenvalues"' in client.get("/search/?q=eigenvlaues").text
    assert "Did you mean" not in client.get("/search/?q=kernles").text


def test_search_finds_a_topic_by_its_note(client):
    assert "entropy" in [t.slug for t in client.get("/search/?q=uncertain+bits").context["topics"]]


def test_visitors_never_see_private_or_quiz_only_questions(client, course, instructor, student):
    Topic.objects.create(slug="own", title="Secret topic", note="Secret note", owner=instructor)
    like_product("private", "Secret one", owner=instructor)
    like_product("elsewhere", "Secret two", topic="own", owner=instructor)
    kept = like_product("kept", "Secret three")
    Template.objects.filter(pk=kept.pk).update(quiz_only=True)
    memo.forget_all()
    for path in ("/topics/", "/topics/gini/", "/formulas/"):
        assert "Secret" not in client.get(path).text
    for path in ("/topics/own/", "/practice/notes/own/", "/q/private/", "/q/kept/"):
        assert client.get(path).status_code == 404
    assert found(client, "secret") == []
    assert set(found(signed_in(student), "secret")) == {"Secret one", "Secret two"}


def test_a_topics_page_shows_how_each_question_went(student, small_bank):
    client, other = signed_in(student), like_product("other", "Another")
    right, wrong = (Practising(client, small_bank["product"]) for _ in range(2))
    right.answer(product=right.values["a"] * right.values["b"])
    wrong.answer(product=1)
    wrong.answer(product=2)
    helped = Practising(client, other)
    helped.send(hint=1)
    helped.answer(product=1)
    page = client.get("/topics/gini/")
    listed = [(q.entry.title, q.right, q.answers, q.tried) for q in page.context["questions"]]
    assert listed == [("A product", 1, 2, True), ("Another", 0, 0, True)]
    assert f'name="template" value="{other.pk}"' in page.text
    assert ">Traps</h" in page.text


def test_the_formula_sheet_has_each_notes_formulas_and_no_more(client):
    page = client.get("/formulas/").text
    assert "The split information" in (settings.FIXTURES_DIR / "notes/entropy.md").read_text()
    assert "The split information" in page
    assert "Worked example" not in page


def test_a_bookmark_keeps_a_note_that_is_the_students_alone(student, classmate, small_bank):
    client, url = signed_in(student), f"/practice/bookmarks/{small_bank['product'].pk}/"
    client.post(url, {"note": "Carry the <b>one"})
    assert "Carry the &lt;b&gt;one" in client.post(url, HTTP_HX_REQUEST="true").text
    assert client.post(url, {"note": "x" * 2001}).status_code == 400
    assert "Carry" not in signed_in(classmate).get("/practice/bookmarks/").text
    data = json.loads(client.post("/account/data/").getvalue())
    assert [each["note"] for each in data["bookmarks"]] == ["Carry the <b>one"]
    client.post(url, {"forget": "1"})
    assert not Bookmark.objects.exists()


def test_a_question_kept_for_quizzes_cannot_be_bookmarked(student, small_bank):
    Template.objects.update(quiz_only=True)
    memo.forget_all()
    url = f"/practice/bookmarks/{small_bank['product'].pk}/"
    assert signed_in(student).post(url).status_code == 404


def test_past_questions_filter_by_topic_and_by_wrong(student, small_bank):
    client = signed_in(student)
    right, wrong, given_up = (Practising(client, small_bank["product"]) for _ in range(3))
    right.answer(product=right.values["a"] * right.values["b"])
    wrong.answer(product=1)
    given_up.send(solution="show")
    other = Practising(client, small_bank["chain"])
    other.answer(total=1)

    def listed(**query):
        return [row[0].pk for row in client.get("/practice/history/", query).context["rows"]]

    assert listed(topic="entropy") == [other.id]
    assert listed(wrong=1) == [other.id, given_up.id, wrong.id]
    assert listed(wrong=1, topic="gini") == [given_up.id, wrong.id]
