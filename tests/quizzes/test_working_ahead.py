"""Papers and marks that are worked out ahead are only a cache."""

import re
from copy import copy
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from quizbank.answers.models import Answer, ServedVariant
from quizbank.courses.models import Membership
from quizbank.quizzes import drawing_ahead, marking_ahead, starting
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Attempt, MarksAhead, Quiz, ReadyPaper, Release
from quizbank.quizzes.papers import Plan
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle_some
from quizbank.quizzes.starting import start
from quizbank.site.refusal import Refused
from tests.quizzes.sitting import NOON, at, change, make_quiz, right_answers, sit
from tests.regrading.repairing import repair
from tests.support.cast import make_user, signed_in


def while_idle(job, now):
    while job(now):
        pass


def waiting():
    return ReadyPaper.objects.filter(attempt=None).count()


@pytest.fixture
def announced(quiz):
    Quiz.objects.update(opens_at=NOON)
    while_idle(drawing_ahead.draw_some, at(-3))
    return Quiz.objects.get()


def test_each_student_takes_a_paper_of_their_own_and_nothing_is_drawn(
    announced, student, classmate, monkeypatch
):
    assert waiting() == 2
    monkeypatch.delattr(Plan, "draw")
    attempts = [sit(announced, who, right=[0, 1, 2]) for who in (student, classmate)]
    first, second = ([q.variant.record for q in questions_of(each)] for each in attempts)
    assert (first != second, [each.score for each in attempts], waiting()) == (True, [6, 6], 0)
    while_idle(drawing_ahead.draw_some, NOON)
    assert not ReadyPaper.objects.exists()


def test_a_cold_server_shows_the_same_paper(announced, student):
    attempt, client = start(announced, student, timezone.now(), Random(1)), signed_in(student)

    def paper():
        page = client.get(f"/quizzes/attempts/{attempt.pk}/").text
        return re.findall(r'<section class="question".*?</section>', page, re.DOTALL)

    warm = paper()
    drawing_ahead.discard_all()
    assert (len(warm), paper(), ReadyPaper.objects.count()) == (3, warm, 0)


@pytest.mark.parametrize("edit", ["marks", "line", "scheme", "gate_mode"])
def test_an_edit_discards_what_was_drawn(announced, student, edit):
    stale = set(ReadyPaper.objects.values_list("pk", flat=True))
    {
        "marks": lambda: announced.items.update(marks=5),
        "line": lambda: announced.items.first().delete(),
        "scheme": lambda: Quiz.objects.update(scheme="negative"),
        "gate_mode": lambda: Quiz.objects.update(gate_mode=True),
    }[edit]()
    start(Quiz.objects.get(), student, NOON, Random(1))
    assert waiting() == 2
    while_idle(drawing_ahead.draw_some, NOON)
    assert (waiting(), ReadyPaper.objects.filter(pk__in=stale).count()) == (1, 0)


def test_papers_are_kept_only_while_a_class_is_expected(announced):
    counts = []
    for minutes in (-61, -59, 29, 31):
        while_idle(drawing_ahead.draw_some, at(minutes))
        counts.append(waiting())
    assert counts == [0, 2, 2, 0]


def test_a_slow_or_unfillable_quiz_does_not_hold_up_the_papers_of_another(
    course, small_bank, monkeypatch
):
    make_quiz(course, [], opens_at=NOON)
    slow, quick = (make_quiz(course, [each], opens_at=NOON) for each in [*small_bank.values()][:2])
    clock, draw, order = [0.0], Plan.draw, []

    def timed(plan, rng):
        paper = draw(plan, rng)
        is_slow = paper[0].item_id == slow.items.get().pk
        clock[0] += 13 if is_slow else 0.05
        order.append(slow if is_slow else quick)
        return paper

    monkeypatch.setattr(Plan, "draw", timed)
    monkeypatch.setattr(drawing_ahead, "monotonic", lambda: clock[0])
    while_idle(drawing_ahead.draw_some, NOON)
    assert (len(order), order[-1], order[:3].count(quick)) == (4, slow, 2)


@pytest.fixture
def marked(quiz, student):
    """It ran out a minute ago, and was marked ahead with one question right and one wrong."""
    began = timezone.now() - timedelta(minutes=31)
    attempt = sit(quiz, student, right=[1], wrong=[0], now=began, submit=False)
    while_idle(marking_ahead.mark_some, began + timedelta(minutes=25))
    assert MarksAhead.objects.count() == 1
    return attempt


def score_shown(attempt):
    page = signed_in(attempt.student).get(f"/quizzes/results/{attempt.pk}/").text
    return next(iter(re.findall(r"data-score>\s*(\S+) /", page)), None)


def test_the_score_and_solutions_appear_before_grading_which_then_agrees(marked, student):
    assert score_shown(marked) == "2"
    question = signed_in(student).get(f"/quizzes/results/{marked.pk}/1/").text
    assert ("Incorrect." in question, "Multiplying gives" in question) == (True, True)
    assert not Answer.objects.exists()
    with pytest.raises(Refused, match="may have seen"):
        reopen(Attempt.objects.get(), 5, timezone.now())
    while_idle(settle_some, timezone.now())
    while_idle(marking_ahead.mark_some, timezone.now())
    assert (Attempt.objects.get().score, MarksAhead.objects.count()) == (2, 0)


def test_an_answer_given_since_is_marked_afresh(marked):
    when = marked.deadline - timedelta(seconds=1)
    save(marked, [change(0, when, **right_answers(questions_of(marked)[0]))], when)
    assert score_shown(marked) == "4"


def test_a_ruling_made_since_is_applied(quiz, student, instructor, small_bank):
    attempt = sit(quiz, student, now=timezone.now(), submit=False)
    while_idle(marking_ahead.mark_some, attempt.deadline)
    repair(instructor, quiz.course, small_bank["product"], "award")
    save(Attempt.objects.get(), [], timezone.now(), submit=True)
    assert (score_shown(attempt), Attempt.objects.get().score) == ("2", None)


@pytest.mark.parametrize("held", ["show_scores", "show_solutions"])
def test_what_is_withheld_stays_so(marked, student, held):
    Quiz.objects.update(**{held: Release.HELD})
    client, url = signed_in(student), f"/quizzes/results/{marked.pk}/"
    pages = "".join(client.get(url + more).text for more in ("?all", "1/", "breakdown/"))
    assert "Multiplying gives" not in pages
    assert ("Incorrect" in pages) == (held == "show_solutions")
    assert score_shown(marked) == ("2" if held == "show_solutions" else None)


def test_reopening_while_the_results_load_gives_no_key(marked, student, monkeypatch):
    def overtaken(attempt):
        reopen(Attempt.objects.get(), 5, timezone.now())
        return marking_ahead.marks_ahead(attempt)

    monkeypatch.setattr("quizbank.quizzes.results.marks_ahead", overtaken)
    assert signed_in(student).get(f"/quizzes/results/{marked.pk}/?all").status_code == 302


def test_of_two_starts_that_read_the_same_paper_one_takes_another(
    announced, student, classmate, monkeypatch
):
    def overtaken(quiz, digest):
        monkeypatch.undo()
        first, second = ReadyPaper.objects.all()
        monkeypatch.setattr(starting, "waiting_papers", lambda *_: [copy(first)])
        start(quiz, classmate, NOON, Random(1))
        return [first, second]

    monkeypatch.setattr(starting, "waiting_papers", overtaken)
    start(announced, student, NOON, Random(1))
    one, other = ([q.variant.record for q in questions_of(each)] for each in Attempt.objects.all())
    assert (one != other, waiting(), ServedVariant.objects.count()) == (True, 0, 6)


def test_the_first_results_of_a_hall_note_the_end_of_all_whose_time_is_up(marked, quiz, classmate):
    also_over = start(quiz, classmate, marked.started_at, Random(2))
    Membership.objects.create(course=quiz.course, user=(latecomer := make_user("Late")))
    running = start(quiz, latecomer, timezone.now(), Random(3))
    assert score_shown(marked) == "2"
    noted = {each.pk: (each.ended_at, bool(each.released_at)) for each in Attempt.objects.all()}
    assert noted == {
        marked.pk: (marked.deadline, True),
        also_over.pk: (also_over.deadline, True),
        running.pk: (None, False),
    }


def test_scores_that_are_withheld_while_the_results_load_are_not_shown(marked, monkeypatch):
    def overtaken(attempt):
        Quiz.objects.update(show_scores=Release.HELD)
        settle_some()
        return marking_ahead.marks_ahead(attempt)

    monkeypatch.setattr("quizbank.quizzes.results.marks_ahead", overtaken)
    assert score_shown(marked) is None
