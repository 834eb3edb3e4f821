import pytest
from django.urls import reverse

from quizbank.authoring.urls import urlpatterns
from quizbank.bank.models import Template
from tests.authoring.steps import opened, revise, save_and_publish, send, sources
from tests.support.bank import PRODUCT
from tests.support.cast import signed_in

CHANGES = {"revise", "audience", "retire", "restore"}


def statuses(client, template, draft):
    """For each page that takes an id: what it answers to the method that it accepts."""
    known = {
        "template_id": template.pk,
        "version_id": template.current_id,
        "draft_id": draft.pk,
        "number": 1,
        "seed": 1,
        "slug": "gini",
    }
    found = {}
    for page in urlpatterns:
        ids = {name: known[name] for name in page.pattern.converters}
        url = reverse(f"authoring:{page.name}", kwargs=ids)
        status = client.get(url, {"part": "product"}).status_code
        found[page.name, bool(ids)] = client.post(url).status_code if status == 405 else status
    return found


def test_no_page_is_open_to_a_student(template, draft, course, student):
    assert set(statuses(signed_in(student), template, draft).values()) == {403}


def test_only_instructors_have_the_bank_in_their_menu(author, student):
    assert 'href="/bank/"' in author.get("/practice/").text
    assert 'href="/bank/"' not in signed_in(student).get("/practice/").text


def test_a_private_template_and_a_draft_do_not_exist_for_a_stranger(template, draft, colleague):
    stranger = signed_in(colleague)
    found = statuses(stranger, template, draft)
    assert {status for (_, takes_id), status in found.items() if takes_id} == {404}
    assert "A product" not in stranger.get("/bank/").text + stranger.get("/bank/drafts/").text


@pytest.mark.parametrize("change", [{"shared": True}, {"owner": None}])
def test_shared_and_built_in_templates_are_copied_not_edited(template, draft, colleague, change):
    Template.objects.update(**change)
    found = statuses(signed_in(colleague), template, draft)
    assert {found[name, True] for name in CHANGES} == {404}
    assert {found[name, True] for name in ("template", "version", "download", "preview")} == {200}
    assert found["copy", True] == 302


def test_a_co_teacher_edits_the_same_draft_and_is_named_as_author(
    author, template, instructor, co_teacher
):
    client = signed_in(co_teacher)
    draft = revise(client, template)
    assert revise(author, template) == draft

    save_and_publish(client, draft, PRODUCT + "# better\n")

    template.refresh_from_db()
    assert (template.owner, template.current.author) == (instructor, co_teacher)


def test_a_copy_gets_a_free_id_and_leaves_the_original_alone(author, template):
    for slug in ("product-copy", "product-copy-2"):
        draft = opened(author.post(f"/bank/templates/{template.pk}/copy"))
        assert draft.source == PRODUCT.replace("id: product", f"id: {slug}")
        send(author, draft, "publish", revision=0)
    assert sources(template) == [PRODUCT]
    assert Template.objects.count() == 3
    assert {each.slug for each in template.copies.all()} == {"product-copy", "product-copy-2"}


def test_checks_are_rationed_for_each_instructor(author, draft, co_teacher):
    replies = [send(author, draft, "check", source="").status_code for _ in range(25)]
    assert replies[:20] == [200] * 20
    assert 429 in replies[20:]
    assert send(signed_in(co_teacher), draft, "check", source="").status_code == 200
