import pytest

from quizbank import engine
from quizbank.authoring import drafting
from quizbank.bank.models import Draft
from quizbank.bank.versions import publish
from quizbank.engine.kinds import KINDS
from tests.authoring.steps import opened, revise, send, words
from tests.support.bank import PRODUCT
from tests.support.cast import signed_in


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_starter_that_passes_the_check(author, full_check, kind):
    draft = opened(author.post("/bank/new/", {"kind": kind}))
    assert [part.kind for part in engine.load_template(draft.source).parts] == [kind]
    report = words(send(author, draft, "check", source=draft.source))
    assert "It passes" in report
    assert f"still the starter's, my-{kind}-question." in report


def test_an_id_of_ones_own_draws_no_warning(author, draft):
    report = send(author, draft, "check", source=draft.source).text
    assert "It passes" in report
    assert "starter" not in report


def test_a_starter_that_was_published_starts_again_under_another_id(author, instructor):
    publish(drafting.starter("number"), owner=instructor)
    draft = opened(author.post("/bank/new/", {"kind": "number"}))
    assert "\nid: my-number-question-2\n" in draft.source


def test_saves_are_ordered_and_may_be_sent_again(author, draft):
    def save(source, revision):
        return send(author, draft, "save", source=source, revision=revision)

    assert save("one", 0).json() == {"revision": 1}
    assert save("one", 0).json() == {"revision": 1}
    assert save("two\r\n\0", 1).json() == {"revision": 2}
    assert save("one", 0).status_code == 409
    assert Draft.objects.get().source == "two\n"


def test_the_second_of_two_editors_is_shown_the_first_ones_text(author, draft, co_teacher):
    send(signed_in(co_teacher), draft, "save", source="<b>theirs", revision=0)
    reply = send(author, draft, "save", source="mine", revision=0).json()
    assert (reply["source"], reply["revision"]) == ("<b>theirs", 1)
    assert "Colleague saved" in reply["notice"]
    assert "<del>− &lt;b&gt;theirs</del>" in reply["notice"]
    assert Draft.objects.get().source == "<b>theirs"


def test_a_text_past_the_limit_is_refused_and_the_draft_kept(author, draft):
    reply = send(author, draft, "save", source="#" * 100_001, revision=0)
    assert (reply.status_code, "100,000 characters" in reply.text) == (413, True)
    assert Draft.objects.get().source == PRODUCT


def test_an_untouched_draft_follows_a_new_version_but_an_edited_one_stays(
    author, template, instructor
):
    revise(author, template)
    publish(PRODUCT + "# two\n", owner=instructor)
    draft = revise(author, template)
    assert draft.source == PRODUCT + "# two\n"

    send(author, draft, "save", source="mine", revision=draft.revision)
    publish(PRODUCT + "# three\n", owner=instructor)
    assert revise(author, template).source == "mine"
    assert "was published after this draft" in author.get(f"/bank/drafts/{draft.pk}/").text


def test_discarding_a_draft_leaves_its_template(author, template):
    reply = send(author, revise(author, template), "discard")
    assert not Draft.objects.exists()
    assert "A product" in author.get(reply.url).text


def test_a_draft_that_does_not_load_is_listed_by_its_title_and_opens(author, draft):
    send(author, draft, "save", source="title: 'Half done'\n</textarea> : [", revision=0)
    assert ">Half done</a>" in author.get("/bank/drafts/").text
    page = author.get(f"/bank/drafts/{draft.pk}/").text
    assert page.count("</textarea>") == 1
    assert "data-line" in page


def test_only_text_that_one_has_seen_or_written_is_discarded(author, co_teacher, template):
    draft = revise(author, template)
    send(signed_in(co_teacher), draft, "save", source=PRODUCT + "# more\n", revision=0)
    send(author, draft, "discard", revision=0)
    assert Draft.objects.get().source.endswith("# more\n")
    send(author, draft, "discard", revision=1)
    assert not Draft.objects.exists()
