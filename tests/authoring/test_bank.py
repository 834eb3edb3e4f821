import pytest

from quizbank.authoring.lookup import look_up
from quizbank.bank.catalogue import catalogue_for
from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish, published
from quizbank.engine.reference import entries
from tests.authoring.steps import sources, words
from tests.support.bank import CHAIN, PRODUCT
from tests.support.cast import signed_in


@pytest.fixture
def shelf(small_bank, instructor, colleague):
    publish(PRODUCT.replace("id: product", "id: own\ntags: [sums, long-sums]"), owner=instructor)
    publish(CHAIN.replace("id: chain", "id: lent\ntags: [long-sums]"), owner=colleague)
    publish(CHAIN.replace("id: chain", "id: old"), owner=instructor)
    Template.objects.filter(slug="lent").update(shared=True)
    Template.objects.filter(slug="old").update(retired=True)


FILTERED = [
    ("", "own lent product chain pick"),
    ("q=EVEN+digit", "pick"),
    ("topic=entropy", "lent chain"),
    ("tag=sums", "own"),
    ("tag=long-sums", "own lent"),
    ("kind=choice", "pick"),
    ("difficulty=1", "own product"),
    ("show=mine", "own"),
    ("show=others", "lent"),
    ("show=built-in&kind=number", "product chain"),
    ("show=retired", "old"),
    ("q=%00", ""),
    ("difficulty=x", ""),
]


def test_the_bank_is_filtered_with_ones_own_first(author, shelf):
    for query, expected in FILTERED:
        page = author.get(f"/bank/?{query}").context["page"]
        assert [template.slug for template in page] == expected.split(), query


def test_the_bank_takes_few_queries_however_long(author, shelf, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        author.get("/bank/")


def test_retiring_and_the_audience_decide_who_practises_it(
    author, template, course, student, outsider
):
    def practising():
        return [user for user in (student, outsider) if template.pk in catalogue_for(user).entries]

    url = f"/bank/templates/{template.pk}"
    assert practising() == [student]
    author.post(f"{url}/audience", {"shared": "on"})
    assert practising() == [student, outsider]
    author.post(f"{url}/retire")
    assert practising() == []
    assert sources(template) == [PRODUCT]
    author.post(f"{url}/retire", {"undo": ""})
    assert practising() == [student, outsider]
    author.post(f"{url}/audience", {"shared": "on", "quiz_only": "on"})
    assert practising() == []


def test_a_topic_is_added_once_and_removed_only_while_unused(author, instructor):
    author.post("/bank/topics/", {"title": "Hidden Markov models"})
    assert Topic.objects.get(slug="hidden-markov-models").owner == instructor
    for again in ({"title": "hidden markov MODELS", "slug": "hmm"}, {"title": "X", "slug": "gini"}):
        assert "is already a topic" in author.post("/bank/topics/", again).text
    for unfit in ({"title": "π"}, {"title": "X", "slug": "Two Words"}):
        assert "small letters" in author.post("/bank/topics/", unfit).text

    author.post("/bank/topics/", {"title": "Spare"})
    publish(PRODUCT.replace("gini", "hidden-markov-models"), owner=instructor)
    for slug in ("spare", "hidden-markov-models"):
        author.post(f"/bank/topics/{slug}/remove")
    assert [topic.slug for topic in Topic.objects.exclude(owner=None)] == ["hidden-markov-models"]


def test_a_renamed_topic_keeps_its_slug_and_shows_on_questions_already_opened(
    author, instructor, colleague
):
    author.post("/bank/topics/", {"title": "Markow chains"})
    version = publish(PRODUCT.replace("gini", "markow-chains"), owner=instructor)
    opened = published(version.pk)
    assert opened.topic.title == "Markow chains"

    url = "/bank/topics/markow-chains/rename/"
    taken = Topic.objects.get(slug="gini").title.upper()
    assert "Another topic has that title" in author.post(url, {"title": taken}).text
    assert signed_in(colleague).post(url, {"title": "Mine"}).status_code == 404
    assert author.post("/bank/topics/gini/rename/", {"title": "Mine"}).status_code == 404
    author.post(url, {"title": "Markov chains"})
    assert (opened.topic.slug, opened.topic.title) == ("markow-chains", "Markov chains")


def test_the_reference_finds_every_entry_by_name_and_by_group():
    for entry in entries()[::7]:
        assert look_up(entry.name).entries[0] == entry
        assert entry in look_up(group=entry.group).entries


def test_the_reference_searches_words_and_suggests_a_spelling(author):
    assert "f1(" in words(author.get("/bank/reference/?q=harmonic+mean"))
    assert "Did you mean entropy?" in words(author.get("/bank/reference/?q=entorpy"))


def test_an_instructors_own_topic_has_a_note(author, instructor, student, course):
    Topic.objects.create(slug="sums", title="Sums", owner=instructor)
    publish(PRODUCT.replace("gini", "Sums"), owner=instructor)
    url, note = "/bank/topics/sums/rename/", "## Formulas\r\n\r\nAdd \\(a + b\\) <now>."

    assert "no closing" in author.post(url, {"title": "Sums", "note": "One\nAdd $a"}).text
    assert "<math" in author.post(url, {"title": "Sums", "note": note, "preview": ""}).text
    assert not Topic.objects.get(slug="sums").note
    author.post(url, {"title": "Sums", "note": note})
    author.post(url, {"title": "Totals"})

    shown = signed_in(student).get("/practice/notes/sums/").text
    assert all(each in shown for each in ("Totals", "<math", "&lt;now&gt;"))
