import statistics
from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

import pytest
from scipy import stats

from quizbank.answers.models import Answer
from quizbank.courses.models import Membership
from quizbank.quizzes.interventions import reopen
from quizbank.quizzes.models import Counting, Scheme
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.starting import start
from tests.dashboards.support import RIGHT, page, regrade_as_right
from tests.quizzes.sitting import NOON, at, change, make_quiz, sit
from tests.support.cast import make_user


def logged_marks(quiz):
    """By student: the template, score and marks of each question, from the log's statuses."""
    parts = defaultdict(list)
    answers = Answer.objects.current().filter(variant__question__attempt__quiz=quiz)
    for answer in answers.select_related("variant__question"):
        parts[answer.student_id, answer.template_id, answer.variant.question].append(answer.status)
    papers = defaultdict(list)
    for (student, template, question), statuses in parts.items():
        share = sum(status in RIGHT for status in statuses) / len(statuses)
        papers[student].append((question.item_id, template, share * question.marks, question.marks))
    return [sorted(paper) for paper in papers.values()]


def share_of(questions):
    return sum(each[2] for each in questions) / float(sum(each[3] for each in questions))


def test_the_analysis_matches_the_log_and_flags_a_wrong_key_until_it_is_regraded(term, instructor):
    quiz = term.quizzes.latest("pk")
    for flagged in (["recall-with-a-wrong-key"], []):
        shown, papers = page(instructor, "quiz", quiz.pk).context, logged_marks(quiz)
        assert [row.template.slug for row in shown["questions"] if row.doubts] == flagged
        assert shown["median"] == pytest.approx(statistics.median(map(share_of, papers)))
        tenths = Counter(min(int(10 * share_of(paper) + 1e-9), 9) for paper in papers)
        assert [len(band.attempts) for band in shown["bands"]] == [tenths[n] for n in range(10)]
        columns = list(zip(*([each[2] for each in paper] for paper in papers), strict=True))
        shared = [statistics.covariance(x, y) for x in columns for y in columns if x is not y]
        spread = statistics.variance(map(sum, zip(*columns, strict=True)))
        assert shown["reliability"] == pytest.approx(
            len(columns) ** 2 * statistics.mean(shared) / spread
        )
        for row in shown["questions"]:
            given = [paper for paper in papers if any(q[1] == row.template.pk for q in paper)]
            own = [share_of([q for q in paper if q[1] == row.template.pk]) for paper in given]
            rest = [share_of([q for q in paper if q[1] != row.template.pk]) for paper in given]
            assert (row.students, row.facility) == (len(given), pytest.approx(statistics.mean(own)))
            if len(given) >= 20 and len(set(own)) > 1:
                assert row.discrimination == pytest.approx(stats.pearsonr(own, rest).statistic)
            else:
                assert row.discrimination is None
        regrade_as_right(Answer.objects.current().filter(template__slug="recall-with-a-wrong-key"))


def test_a_small_class_gets_counts_and_no_statistics(course, instructor, student, small_bank):
    quiz = make_quiz(course, small_bank.values(), scheme=Scheme.NEGATIVE)
    assert "Nobody has finished" in page(instructor, "quiz", quiz.pk).text
    sit(quiz, student, wrong=[2])
    shown = page(instructor, "quiz", quiz.pk).context
    assert (shown["finished"], shown["median"], shown["reliability"]) == (1, None, None)
    assert {(row.students, row.facility, row.discrimination) for row in shown["questions"]} == {
        (1, None, None)
    }
    text = page(instructor, "quiz", quiz.pk).text
    assert "time needs 5 students" in text
    assert "attempt counts" not in text
    assert "−0.67 / 6" in page(instructor, "band", quiz.pk, 0).text


def test_scores_use_the_attempt_that_counts_and_questions_the_first(
    course, instructor, student, product
):
    quiz = make_quiz(course, [product], attempts_allowed=2, counting=Counting.BEST)
    sit(quiz, student, wrong=[0])
    sit(quiz, student, right=[0], now=at(60))
    analysis = page(instructor, "quiz", quiz.pk)
    assert len(analysis.context["bands"][9].attempts) == 1
    assert "The best attempt counts" in analysis.text
    (part,) = page(instructor, "question", quiz.pk, product.pk).context["parts"]
    assert [group.label for group in part.sections["Results"]] == ["Incorrect"]


@pytest.fixture
def answered(course, instructor):
    """Each of `ways` gives one student's answer, from their variant. Returns the page's groups."""

    def answered(template, ways):
        quiz = make_quiz(course, [template])
        for number, way in enumerate(ways):
            student = make_user(f"Sitter {number}")
            Membership.objects.create(course=course, user=student)
            attempt = start(quiz, student, NOON, Random(number))
            variant = questions_of(attempt)[0].variant.reopen()
            save(
                attempt, [change(0, NOON, **{variant.parts[0].name: str(way(variant))})], NOON, True
            )
            settle(attempt, NOON)
        (part,) = page(instructor, "question", quiz.pk, template.pk).context["parts"]
        _, *sections = part.sections.values()
        first = sections[-1][0]
        listed = page(instructor, "group", quiz.pk, template.pk, first.key).context["listed"]
        assert [row.answer.pk for row in listed] == first.answer_ids
        return sections

    return answered


def test_options_are_counted_whatever_their_letters_and_numbers(answered, small_bank):
    def option(offset):
        return lambda variant: next(
            each.letter
            for each in variant.parts[0].options
            if int(each.text) == 2 * variant.values["n"] + offset
        )

    (options,) = answered(small_bank["pick"], map(option, [3, 3, 0, 3, 0, 5]))
    assert [(len(group.answer_ids), group.out_of, group.note) for group in options] == [
        (3, 6, ""),
        (2, 6, "Key"),
        (1, 6, ""),
        (0, 6, ""),
    ]


def test_wrong_answers_with_no_name_are_grouped_by_how_they_stand_to_the_key(answered, product):
    def worked(method):
        return lambda variant: method(variant.values["a"], variant.values["b"])

    methods = [lambda a, b: 2 * a * b] * 5 + [lambda a, b: a * b - 10] * 4 + [lambda a, b: 7] * 3
    methods += [lambda a, b: a + b, lambda a, b: 5 * a * b]
    named, others = answered(product, map(worked, methods))
    assert [(group.label, len(group.answer_ids)) for group in named + others] == [
        ("Added", 1),
        ("About 2 times the key", 5),
        ("10 below the key", 4),
        ("Answered 7", 3),
    ]


def test_a_median_time_says_how_many_students_it_lacks(course, instructor, product):
    quiz = make_quiz(course, [product, product])
    for seconds in (10, 20, 30, 40, 0):
        sitter = make_user(f"Sitter {seconds}")
        Membership.objects.create(course=course, user=sitter)
        attempt = sit(quiz, sitter, right=[0, 1])
        attempt.questions.update(seconds=seconds)
    assert "a second or more on it; 4 did" in page(instructor, "question", quiz.pk, product.pk).text
    attempt.questions.update(seconds=90)
    assert page(instructor, "question", quiz.pk, product.pk).context["figures"].seconds == 30


def test_time_taken_leaves_out_the_wait_for_a_reopening(small_bank, course, instructor):
    quiz, next_day = make_quiz(course, [small_bank["product"]]), at() + timedelta(days=1)
    for number in range(5):
        sitter = make_user(f"Sitter {number}")
        course.memberships.create(user=sitter)
        attempt = sit(quiz, sitter, submit=False)  # and runs out of time, after 30 minutes
        reopen(attempt, 10, next_day)
        save(attempt, [], next_day + timedelta(minutes=4), submit=True)
    assert page(instructor, "quiz", quiz.pk).context["seconds"] == 34 * 60


def test_a_courses_pages_count_an_attempt_that_nobody_has_graded_yet(
    small_bank, course, instructor, student
):
    sit(make_quiz(course, [small_bank["product"]]), student, right=[0], submit=False)
    [(_, finished, _)] = page(instructor, "quizzes", course.pk).context["rows"]
    assert finished == 1
