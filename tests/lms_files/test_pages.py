import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from quizbank.bank.models import Draft, Template, Topic
from quizbank.bank.versions import publish, published
from quizbank.lms_files.models import PaperSet
from quizbank.own_data.erasure import erase
from quizbank.quizzes.models import Item
from tests.lms_files.files import SAMPLE, WORDS_AND_PAIRS, moodle_questions
from tests.quizzes.sitting import make_quiz
from tests.support.bank import CHAIN, PRODUCT
from tests.support.cast import signed_in


def url(name, *args):
    return reverse(f"lms_files:{name}", args=args)


@pytest.fixture
def quiz(course, small_bank):
    return make_quiz(course, small_bank.values(), title="Week <3>")


@pytest.fixture
def teacher(instructor):
    return signed_in(instructor)


def draw(client, quiz, count):
    client.post(url("print", quiz.pk), {"count": count})
    return PaperSet.objects.first()


def test_the_page_says_what_changes_before_the_download(teacher, quiz):
    assert "no follow-through" in teacher.get(url("quiz", quiz.pk)).text
    response = teacher.post(url("quiz", quiz.pk), {"target": "moodle", "variants": 3})
    assert response["Content-Disposition"] == 'attachment; filename="week-3-moodle.xml"'
    assert len(moodle_questions(response.content)) == 9


def test_a_bad_count_gives_a_message_and_no_file(teacher, quiz):
    for variants in ("0", "101", "many", ""):
        response = teacher.post(url("quiz", quiz.pk), {"target": "canvas", "variants": variants})
        assert "errorlist" in response.text, variants


def test_a_pool_emptied_by_retiring_is_warned_of_and_exported_as_it_is_served(
    teacher, instructor, course, topics
):
    template = publish(CHAIN, owner=instructor).template
    quiz = make_quiz(course, [], title="Week 9")
    Item.objects.create(quiz=quiz, topic=template.topic, pins=[template.current_id])
    retired = teacher.post(f"/bank/templates/{template.pk}/retire", follow=True)
    assert "does not yet reach “Week 9”" in retired.text
    assert "no follow-through" in teacher.get(url("quiz", quiz.pk)).text


def test_a_private_template_is_exported_only_by_those_who_may_see_it(teacher, colleague, quiz):
    private = publish(PRODUCT.replace("A product", "Secret"), owner=colleague).template
    ask = {"target": "moodle", "variants": 1}
    assert teacher.post(url("template", private.pk), ask).status_code == 404
    assert b"Secret" not in teacher.post(url("topic", private.topic_id), ask).content
    assert b"Secret" in signed_in(colleague).post(url("topic", private.topic_id), ask).content
    assert "2 questions" not in teacher.get(url("choose")).text
    assert "2 questions" in signed_in(colleague).get(url("choose")).text


def test_nobody_else_reaches_a_quiz_or_its_papers(teacher, quiz, student, colleague, small_bank):
    paper_set = draw(teacher, quiz, 1)
    pages = [url(name, quiz.pk) for name in ("quiz", "print")]
    pages += [url(name, paper_set.pk) for name in ("papers", "key", "solutions")]
    assert {teacher.get(page).status_code for page in pages} == {200}
    for client in map(signed_in, (student, colleague)):
        assert {client.post(page, {"count": 1}).status_code for page in pages} == {404}
    product = small_bank["product"]
    pages = (
        url("choose"),
        url("import"),
        url("template", product.pk),
        url("topic", product.topic_id),
    )
    assert {signed_in(student).get(page).status_code for page in pages} == {403}


def upload(client, data):
    topic = Topic.objects.get(slug="gini").pk
    return client.post(url("import"), {"file": SimpleUploadedFile("q.xml", data), "topic": topic})


def test_an_import_makes_drafts_and_names_what_it_skipped(teacher, instructor, topics):
    page = upload(teacher, SAMPLE.replace(b"Discuss over", b"&lt;i&gt;Over")).text
    assert Draft.objects.filter(owner=instructor, source__contains="topic: gini").count() == 5
    assert "&lt;i&gt;Overfitting" in page


def test_a_second_import_adds_only_what_is_new_changed_or_discarded(teacher, colleague, topics):
    upload(teacher, SAMPLE)
    first, edited, discarded, *_ = Draft.objects.order_by("pk")
    teacher.post(f"/bank/drafts/{first.pk}/publish", {"revision": 0})
    Draft.objects.filter(pk=edited.pk).update(source="title: Rewritten")
    before = list(Draft.objects.order_by("pk").values())
    assert len(before) == 4

    page = upload(teacher, SAMPLE.replace(b"\n", b"\r\n  ")).text
    assert "5 are here already" in page
    assert f'href="/bank/templates/{Template.objects.get().pk}/"' in page
    assert list(Draft.objects.order_by("pk").values()) == before

    discarded.delete()
    assert (
        "2 new drafts" in upload(teacher, SAMPLE.replace(b"<name><text>", b"<name><text>A", 1)).text
    )
    assert "5 new drafts" in upload(signed_in(colleague), SAMPLE).text


def test_a_bad_file_changes_nothing(teacher, topics):
    assert "cannot be read as XML" in upload(teacher, SAMPLE[:-20]).text
    assert not Draft.objects.exists()


def test_the_key_as_drawn_outlasts_a_change_to_the_template_and_quiz(teacher, course, small_bank):
    quiz = make_quiz(course, [small_bank["product"]])
    paper_set = draw(teacher, quiz, 6)
    papers = teacher.get(url("papers", paper_set.pk)).text
    pairs = re.findall(r"Take (\d+) and (\d+)", papers)
    assert len(set(pairs)) == 6
    assert "a newer version" not in papers

    publish(PRODUCT.replace("a * b", "a - b").replace("101, 199", "1, 5"), owner=None)
    quiz.items.all().delete()
    assert (
        "a newer version or a fix for: A product" in teacher.get(url("papers", paper_set.pk)).text
    )
    key = teacher.get(url("key", paper_set.pk) + "?as-drawn").text
    assert re.findall(r"<mn>(\d+)</mn>", key) == [str(int(a) * int(b)) for a, b in pairs]
    assert re.findall(r"Key to paper \d+-(\d)", key) == list("123456")
    assert "without later corrections to: A product" in key


def test_papers_outlive_the_account_of_their_templates_author(teacher, course, colleague, topics):
    lent = publish(PRODUCT, owner=colleague).template
    Template.objects.update(shared=True)
    quiz = make_quiz(course, [lent])
    paper_set = draw(teacher, quiz, 1)
    quiz.items.all().delete()
    Template.objects.update(shared=False)
    erase(colleague, timezone.now())
    published.cache_clear()
    assert "Multiplying gives" in teacher.get(url("solutions", paper_set.pk)).text


def test_papers_hold_no_key_or_solution(teacher, course, small_bank):
    paper_set = draw(teacher, make_quiz(course, [small_bank["product"]]), 1)
    papers = teacher.get(url("papers", paper_set.pk)).text
    a, b = map(int, re.search(r"Take (\d+) and (\d+)", papers).groups())
    assert str(a * b) not in papers.split("<article")[1]
    solutions = teacher.get(url("solutions", paper_set.pk)).text
    assert f"Take {a} and {b}" in solutions
    assert f"Multiplying gives {a * b}" in solutions


def test_papers_that_cannot_differ_are_said_to_repeat(teacher, course, topics):
    fixed = PRODUCT.replace("integer(101, 199)", "3").replace("integer(11, 49)", "4")
    paper_set = draw(teacher, make_quiz(course, [publish(fixed, owner=None).template]), 3)
    assert "2 of these papers ask the same" in teacher.get(url("papers", paper_set.pk)).text


def test_an_empty_quiz_or_too_large_a_set_is_refused(teacher, course, small_bank):
    quiz = make_quiz(course, [])
    assert "needs between 1 and" in teacher.post(url("print", quiz.pk), {"count": 2}).text
    Item.objects.create(quiz=quiz, count=50)
    assert "at most 40 papers" in teacher.post(url("print", quiz.pk), {"count": 41}).text
    assert not PaperSet.objects.exists()


def test_more_papers_take_no_more_queries(teacher, quiz, django_assert_max_num_queries):
    paper_set = draw(teacher, quiz, 30)
    with django_assert_max_num_queries(8):
        teacher.get(url("solutions", paper_set.pk))


def test_drafts_from_two_imports_have_ids_of_their_own(teacher, topics):
    upload(teacher, SAMPLE)
    upload(teacher, SAMPLE.replace(b"A stump has", b"A small stump has"))
    ids = [re.search("^id: (.*)", each.source, re.MULTILINE)[1] for each in Draft.objects.all()]
    assert len(ids) == len(set(ids)) == 6


def test_a_printed_part_has_its_marks_in_words_and_a_matching_has_both_sides(
    teacher, course, topics
):
    template = publish(WORDS_AND_PAIRS, owner=None).template
    paper_set = draw(teacher, make_quiz(course, [template]), 1)
    papers = teacher.get(url("papers", paper_set.pk)).text
    assert re.findall(r"([\d.]+) marks?</span>", papers)
    assert not re.search(r"\[[\d.]+\]", papers)
    assert all(side in papers for side in ("Clustering", "PCA", "Bagging"))
    assert "LDA" not in papers
    numbered = re.findall(r"<b>(\d)</b>", papers)
    assert re.findall(r'"answer-box"><small>(\d)', papers) == numbered != []
