import re
import threading

import pytest
from django.db import connection

from quizbank import engine
from quizbank.authoring import checking
from quizbank.authoring.differences import differences
from quizbank.bank.models import Draft, Template
from quizbank.bank.versions import publish
from tests.authoring.steps import revise, save_and_publish, send, sources, words
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in

GUESSABLE = PRODUCT.replace("answer: a * b", "answer: min(a, 110)")
SECOND = PRODUCT.replace("Take", "Consider")


def during_the_check(monkeypatch, action):
    check = engine.check_template

    def interrupted(*args, **kwargs):
        action()
        return check(*args, **kwargs)

    monkeypatch.setattr(engine, "check_template", interrupted)


def test_publishing_makes_a_private_template_and_ends_the_draft(author, draft, instructor):
    reply = save_and_publish(author, draft, SECOND, quiz_only="on")
    template = Template.objects.get(owner=instructor, shared=False, quiz_only=True)
    assert sources(template) == [SECOND]
    assert not Draft.objects.exists()
    page = words(author.get(reply.url))
    assert "Published version 1." in page
    assert "Past answers" not in page


def test_a_draft_that_fails_the_check_is_not_published(author, draft):
    assert "can be guessed" in save_and_publish(author, draft, GUESSABLE).text
    assert not Template.objects.exists()
    assert Draft.objects.get().source == GUESSABLE


def test_the_report_has_keys_redraws_and_the_best_guess(author, draft, full_check):
    source = (
        PRODUCT.replace("integer(101, 199)", "integer(1, 10)")
        .replace("integer(11, 49)", "2")
        .replace("question:", "require:\n  - a <= 6\nquestion:")
    )
    report = words(send(author, draft, "check", source=source))
    assert "Draws 1,000" in report

    # a is 1, 3, 4, 5 or 6: the condition refuses four in ten, and 2 + 2 = 2 * 2 one in ten.
    bars = dict(re.findall(r"(\d+) (\d{3})", report.split("5 different keys")[1].split("Redr")[0]))
    assert sum(map(int, bars.values())) == 1000
    shares = [float(share) for share in re.findall(r"([\d.]+)%", report)]
    assert shares == pytest.approx([20, 40, 10], abs=4)
    assert re.search(r"Line 9.*a &lt;= 6.*Line 17.*added", report)
    assert re.search(r"Line 9 Condition 1 .*Line 17 Mistake 1", report)  # for those in the form


def test_each_failing_seed_fails_in_the_preview(author, draft):
    source = PRODUCT.replace("a * b", "a * b + 0 / (b // 20)")
    seeds = set(re.findall(r'data-seed="(\d+)"', send(author, draft, "check", source=source).text))
    assert len(seeds) > 1
    for seed in seeds:
        assert "zero" in send(author, draft, "preview", source=source, seed=seed).text


def test_an_id_in_use_is_a_fault_not_an_overwrite(author, draft, template):
    assert "Line 1 The id product belongs to" in words(save_and_publish(author, draft, SECOND))
    assert sources(template) == [PRODUCT]


def test_an_id_taken_during_the_check_is_not_overwritten(author, draft, instructor, monkeypatch):
    during_the_check(monkeypatch, lambda: publish(PRODUCT, owner=instructor))
    assert "belongs to" in save_and_publish(author, draft, SECOND).text
    assert sources(Template.objects.get()) == [PRODUCT]


def test_an_edit_cannot_change_the_id(author, template):
    renamed = PRODUCT.replace("id: product", "id: other")
    assert "put product back" in words(save_and_publish(author, revise(author, template), renamed))
    assert sources(Template.objects.get()) == [PRODUCT]


def test_text_saved_before_or_during_the_check_is_neither_published_nor_lost(
    author, draft, monkeypatch
):
    during_the_check(monkeypatch, lambda: Draft.objects.update(source="later", revision=1))
    for _ in ("during", "before"):
        assert "has changed since" in send(author, draft, "publish", revision=0).text
    assert not Template.objects.exists()
    assert Draft.objects.get().source == "later"


def test_a_draft_of_an_outdated_version_warns_before_it_replaces(author, template, instructor):
    draft = revise(author, template)
    publish(PRODUCT + "# theirs\n", owner=instructor)
    assert "− # theirs" in send(author, draft, "check", source=SECOND).text
    assert "Version 2 was published after" in save_and_publish(author, draft, SECOND).text
    assert len(sources(template)) == 2

    save_and_publish(author, draft, SECOND, replacing=2)
    assert sources(template) == [PRODUCT, PRODUCT + "# theirs\n", SECOND]


def test_a_new_version_keeps_its_audience_and_mentions_past_answers(
    author, template, course, student
):
    Practising(signed_in(student), template).answer(product="1")
    Template.objects.update(quiz_only=True)
    reply = save_and_publish(author, revise(author, template), SECOND)
    assert "Published version 2. Past answers keep their marks" in author.get(reply.url).text
    assert Template.objects.get().quiz_only


def test_an_unchanged_draft_makes_no_version(author, template):
    reply = save_and_publish(author, revise(author, template), PRODUCT)
    assert "Nothing had changed" in author.get(reply.url).text
    assert sources(template) == [PRODUCT]


def test_the_check_runs_outside_any_transaction_and_has_a_deadline(author, draft, monkeypatch):
    seen, depth = [], len(connection.atomic_blocks)

    def spy(template, *, seconds):
        seen.append((len(connection.atomic_blocks), seconds))
        return engine.Report(())

    monkeypatch.setattr(engine, "check_template", spy)
    send(author, draft, "publish", revision=0)
    assert seen == [(depth, 25)]


def test_a_server_that_is_busy_checking_says_so(author, draft, monkeypatch):
    monkeypatch.setattr(checking, "_checks_at_once", threading.Semaphore(0))
    assert "busy checking" in send(author, draft, "publish", revision=0).text
    assert not Template.objects.exists()


def test_restoring_makes_a_new_version_unless_it_fails_the_check(author, template, instructor):
    publish(GUESSABLE, owner=instructor)
    versions = f"/bank/templates/{template.pk}/versions"
    assert "<ins>+     answer: min(a, 110)</ins>" in author.get(f"{versions}/2/").text

    author.post(f"{versions}/1/restore")
    assert "now fails the check" in author.post(f"{versions}/2/restore", follow=True).text
    assert sources(template) == [PRODUCT, GUESSABLE, PRODUCT]


def test_differences_are_numbered_and_given_context():
    [run] = differences("\n".join("abcdefgh"), "\n".join("abcdXfgh"))
    assert [(line.change[0], line.number, line.text) for line in run] == [
        ("k", 3, "c"),
        ("k", 4, "d"),
        ("r", 5, "e"),
        ("a", 5, "X"),
        ("k", 6, "f"),
        ("k", 7, "g"),
    ]
