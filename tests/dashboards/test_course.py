import html
import re
from collections import Counter
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.answers.models import Answer
from quizbank.courses.models import Membership
from quizbank.dashboards.totals import periods_between
from tests.dashboards import support
from tests.dashboards.support import RIGHT, page, practise, regrade_as_right
from tests.quizzes.sitting import make_quiz, sit
from tests.support.cast import make_user, signed_in

COURSE_PAGES = ["course", "heat-map", "trends", "quizzes", "answers"]


def test_figures_match_the_raw_log_before_and_after_a_regrade(term, instructor, monkeypatch):
    monkeypatch.setattr("quizbank.dashboards.facts.ROWS_A_RUN", 300)  # as a large class has many
    today = timezone.now().date()
    since, until, quiz = today - timedelta(60), today - timedelta(11), term.quizzes.latest("pk")
    in_quiz = set(quiz.attempts.values_list("questions__variant", flat=True))
    cases = [
        ({}, lambda each: True),
        ({"since": since, "until": until}, lambda each: since <= each.answered_at.date() <= until),
        ({"quiz": quiz.pk}, lambda each: each.variant_id in in_quiz),
        ({"quiz": 0}, lambda each: not each.variant.in_quiz),
    ]
    for _ in ("before", "after"):
        logged = support.first_tries(term)
        for query, passes in cases:
            answers = list(filter(passes, logged))
            summary = page(instructor, "course", term.pk, **query).context
            cells, mastery = support.shown(summary["cohort"])
            assert cells == support.logged_cells(answers)
            assert mastery == pytest.approx(
                support.logged_mastery(logged, query.get("until", today))
            )
            added = [each.student_id for each in answers if each.diagnosis == "added"]
            mistakes = {each.label: (each.times, each.students) for each in summary["mistakes"]}
            assert mistakes["Added"] == (len(added), len(set(added)))
            trends = page(instructor, "trends", term.pk, **query).context
            _check_trend(trends["trend"], answers, logged, cells=24 * len(trends["small"]))
        regrade_as_right(Answer.objects.current().filter(diagnosis="added").order_by("pk")[::8])


def _check_trend(trend, answers, logged, cells):
    assert sum(point.answers for point in trend.points) == len(answers)
    for point in trend.points:
        first, last = point.period.first, point.period.last
        within = [
            each.status in RIGHT for each in answers if first <= each.answered_at.date() <= last
        ]
        assert point.share == (pytest.approx(sum(within) / len(within)) if within else None)
        scores = support.logged_mastery(logged, last).values()
        assert point.mastery == pytest.approx(sum(scores) / cells)


def test_the_heat_map_sorts_and_searches_and_its_cells_lead_to_variants(term, instructor, product):
    def names(**query):
        return [
            row.student.name
            for row in page(instructor, "heat-map", term.pk, **query).context["rows"]
        ]

    logged = support.first_tries(term)
    scores = support.logged_mastery(logged, timezone.now().date())
    students = list(User.objects.filter(role="student").order_by("name"))
    by_score = sorted(students, key=lambda each: -scores[each.pk, product.topic_id])
    assert names(sort=f"-{product.topic_id}") == [each.name for each in by_score]
    assert names(q="student 07") == ["Student 07"]
    assert names(show="inactive") == ["Student 09", "Student 18"]

    client = signed_in(instructor)
    cells = page(instructor, "heat-map", term.pk).text
    link, count, score = re.search(
        r'href="([^"]+)" title="\d+ of (\d+) right">(\d+)<', cells
    ).groups()
    assert int(score) == round(100 * scores[students[0].pk, product.topic_id])
    listing = client.get(html.unescape(link))
    behind = {
        a.pk for a in logged if (a.student_id, a.topic_id) == (students[0].pk, product.topic_id)
    }
    assert listing.context["count"] == int(count) == len(behind)
    assert {row.answer.pk for row in listing.context["listed"]} <= behind
    answer = listing.context["listed"][0].answer
    seen = client.get(re.search(r'href="([^"]+/variants/\d+/)"', listing.text)[1]).text
    values = answer.variant.reopen().values
    assert f"Take {values['a']} and {values['b']}." in seen
    assert f'value="{answer.typed}"' in seen


def test_stuck_and_inactive_students_are_named(course, instructor, student, classmate, product):
    def attention(**query):
        found = page(instructor, "course", course.pk, **query).context["attention"]
        stuck = [(each.student.name, each.topic.slug, each.answers) for each in found.stuck]
        return stuck, [each.student.name for each in found.inactive]

    for _ in range(7):
        practise(student, product, right=False)
    assert attention() == ([], ["Classmate"])
    practise(student, product, right=False)
    assert attention() == ([("Student", "gini", 8)], ["Classmate"])
    assert attention(until=timezone.now().date() + timedelta(30)) == attention()
    Answer.objects.update(answered_at=timezone.now() - timedelta(days=15))
    student.digest.delete()
    assert attention() == ([], ["Classmate", "Student"])


@pytest.mark.parametrize("name", COURSE_PAGES)
def test_a_page_with_nothing_to_show_says_what_to_do(course, instructor, name):
    assert page(instructor, name, course.pk).status_code == 200
    course.memberships.students().delete()
    assert 'class="empty"' in page(instructor, name, course.pk).text


def test_odd_filters_get_a_page_and_a_reason(course, instructor, student, product):
    practise(student, product, right=True)
    odd = [
        ({"since": "soon"}, "Enter a valid date"),
        ({"until": "9999-12-31"}, "before the year 2100"),
        ({"since": "2026-05-02", "until": "2026-05-01"}, "before the first day"),
        ({"quiz": "99999999999999999999"}, "Select a valid choice"),
        ({"since": "2099-01-01"}, ""),
        ({"since": "2000-01-01", "until": "2099-12-31"}, ""),
        ({"topic": "99999999999999", "sort": "--", "page": "x", "show": "y", "q": "\0"}, ""),
    ]
    for query, reason in odd:
        for name, *args in (
            ["course"],
            ["heat-map"],
            ["trends"],
            ["answers"],
            ["one-student", student.pk],
        ):
            response = page(instructor, name, course.pk, *args, **query)
            assert response.status_code == 200
            assert reason in response.text


def test_names_and_typed_answers_stay_text(course, instructor, student, product):
    User.objects.filter(pk=student.pk).update(name="<b>Bold</b>")
    practise(student, product, right=False)
    Answer.objects.update(typed="<b>7</b>")
    for name in ("heat-map", "answers"):
        text = page(instructor, name, course.pk).text
        assert "<b>" not in text
        assert "&lt;b&gt;" in text


def test_query_counts_do_not_grow_with_the_class(course, instructor, student, product):
    quiz = make_quiz(course, [product])
    pages = [(name, course.pk) for name in COURSE_PAGES]
    pages += [("quiz", quiz.pk), ("band", quiz.pk, 9), ("question", quiz.pk, product.pk)]

    def counts_with(students):
        for each in students:
            Membership.objects.get_or_create(course=course, user=each)
            practise(each, product, right=False)
            sit(quiz, each, right=[0])
        page(instructor, "course", course.pk)
        counts = Counter()
        for name, *args in pages:
            with CaptureQueriesContext(connection) as queries:
                page(instructor, name, *args)
            counts[name] = len(queries)
        return counts

    assert counts_with([student]) == counts_with(make_user(f"Extra {n}") for n in range(5))


@pytest.mark.parametrize("days", [1, 16, 17, 112, 113, 4000])
def test_periods_cover_every_day_once_and_are_few(days):
    first = date(2026, 1, 1)
    periods = periods_between(first, first + timedelta(days - 1))
    covered = [
        n for each in periods for n in range(each.first.toordinal(), each.last.toordinal() + 1)
    ]
    assert covered == [first.toordinal() + n for n in range(days)]
    assert len(periods) <= 16
