import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from quizbank.bank.versions import publish
from quizbank.courses.models import Membership
from quizbank.engine.variant import UNSHOWABLE
from quizbank.quizzes.models import Attempt, Quiz, Release
from quizbank.quizzes.releasing import release
from quizbank.quizzes.saving import save
from quizbank.quizzes.settling import questions_of, settle
from quizbank.quizzes.starting import start, start_preview
from quizbank.quizzes.teaching import building
from quizbank.site import memo
from tests.quizzes.sitting import at, change, make_quiz, right_answers, sit
from tests.support.bank import PRODUCT
from tests.support.cast import make_user, signed_in

SOLUTION_TEXT = [
    "Multiplying gives",
    "The answer is",
    "It halves exactly",
    "You added them",
    "Added",
]


def review_url(attempt):
    return f"/quizzes/results/{attempt.pk}/"


def test_the_paper_holds_no_key_and_is_never_cached(quiz, student):
    client = signed_in(student)
    response = client.post(f"/quizzes/{quiz.pk}/start/", follow=True)
    product = right_answers(questions_of(Attempt.objects.get())[0])["product"]
    assert response.text.count('<section class="question"') == 3
    assert not re.search(rf"\b{product}\b", response.text)
    assert not any(text in response.text for text in [*SOLUTION_TEXT, "A product", "Not this one."])
    assert "no-store" in response["Cache-Control"]
    assert client.get(review_url(Attempt.objects.get())).url == response.request["PATH_INFO"]


def test_until_release_a_student_who_was_right_sees_what_one_who_was_wrong_sees(
    course, small_bank, student, classmate
):
    quiz = make_quiz(course, small_bank.values(), show_scores=Release.HELD, attempts_allowed=2)
    seen = []
    for person, best in [(student, 0), (classmate, 1)]:
        attempts = [
            sit(quiz, person, **{"right" if turn == best else "wrong": [0, 1, 2]})
            for turn in (0, 1)
        ]
        client = signed_in(person)
        urls = ["/quizzes/", f"/quizzes/{quiz.pk}/", f"/courses/{course.pk}/", "/practice/"]
        urls += ["/practice/history/", *map(review_url, attempts)]
        pages = [client.get(url).text for url in urls]
        seen.append([re.sub(r'results/\d+|value="\w{64}"|review-of="\d+"', "", p) for p in pages])
        assert client.post(review_url(attempts[0]) + "practise/").status_code == 404
        assert (
            client.get(f"/practice/{questions_of(attempts[0])[0].variant_id}/").status_code == 404
        )
    assert seen[0] == seen[1]


def test_scores_alone_give_verdicts_but_nothing_that_points_to_a_key(course, small_bank, student):
    quiz = make_quiz(course, small_bank.values(), show_solutions=Release.HELD)
    attempt = sit(quiz, student, right=[2], submit=False)
    added = sum(questions_of(attempt)[0].variant.reopen().values.values())
    save(attempt, [change(0, at(1), product=str(added))], at(1), submit=True)
    client = signed_in(student)
    page = client.get(review_url(attempt) + "?all").text
    assert "<dd data-score>2 / 6</dd>" in page
    assert "Incorrect." in page
    assert not any(text in page for text in SOLUTION_TEXT)
    release(quiz, at(2), solutions=True)
    page = client.get(review_url(attempt) + "?all").text
    assert all(text in page for text in SOLUTION_TEXT)


def test_results_give_the_score_first_and_the_rest_on_request(course, small_bank, student):
    quiz = make_quiz(course, [small_bank["product"]] * 4)
    url, client = review_url(sit(quiz, student, right=[0, 3], wrong=[1])), signed_in(student)
    page = client.get(url).text
    assert re.findall(r'aria-label="Question \d: ([^"]+)"', page) == [
        *("full marks, 2 of 2", "no marks, 0 of 2", "not answered, 0 of 2", "full marks, 2 of 2")
    ]
    assert ("Multiplying gives" in page, "Left blank" in page) == (False, False)
    assert "Left blank" in client.get(url + "breakdown/").text
    assert client.get(url + "?all").text.count("Multiplying gives") == 4


def test_how_others_did_appears_once_twenty_have_had_their_scores(course, small_bank, student):
    quiz = make_quiz(course, [small_bank["product"]])
    url, client = review_url(sit(quiz, student)) + "1/", signed_in(student)
    for number in range(20):
        other = course.memberships.create(user=make_user(f"Peer {number}")).user
        last = sit(quiz, other, **{"right" if number < 15 else "wrong": [0]})
        last.questions.update(seconds=61 + number)
    last.claim(scores_released=False)
    assert "Of others" not in client.get(url).text
    last.claim(scores_released=True)
    memo.forget_all()
    page = client.get(url).text
    assert ("75% earned all" in page, "1 min 10 s" in page, "Peer" in page) == (True, True, False)


def test_an_unfolded_question_shows_its_solution_only_once_that_is_released(
    course, small_bank, student
):
    quiz = make_quiz(course, small_bank.values(), show_solutions=Release.HELD)
    url, client = review_url(sit(quiz, student, right=[0])), signed_in(student)
    held = client.get(url + "1/").text
    assert "Correct." in held
    assert not any(text in held for text in SOLUTION_TEXT)
    release(quiz, at(2), solutions=True)
    assert "Multiplying gives" in client.get(url + "1/").text
    for number in (0, 4, 10**30):
        assert client.get(f"{url}{number}/").status_code == 404


def test_an_attempt_is_open_to_its_student_and_its_courses_instructors_alone(
    course, small_bank, student, classmate, instructor, colleague, administrator
):
    attempt = sit(make_quiz(course, small_bank.values(), show_scores=Release.HELD), student)
    for person in (classmate, colleague, administrator):
        assert signed_in(person).get(review_url(attempt)).status_code == 404
    teaching = signed_in(instructor)
    assert "Multiplying gives" in teaching.get(review_url(attempt) + "1/").text
    assert teaching.get(f"/quizzes/attempts/{attempt.pk}/").status_code == 404
    assert signed_in(student).post(review_url(attempt) + "late/").status_code == 404


def test_a_draft_or_another_courses_quiz_does_not_exist(quiz, student, outsider, classmate):
    Membership.objects.filter(user=classmate).update(removed_at=timezone.now())

    def statuses(person):
        client, url = signed_in(person), f"/quizzes/{quiz.pk}/"
        return client.get(url).status_code, client.post(url + "start/").status_code

    assert statuses(outsider) == statuses(classmate) == (404, 404)
    Quiz.objects.update(published=False)
    assert statuses(student) == (404, 404)
    assert quiz.title not in signed_in(student).get("/quizzes/").text


def test_the_quiz_page_warns_that_closing_will_cut_the_time_short(quiz, student):
    Membership.objects.filter(user=student).update(time_factor=2)
    Quiz.objects.update(closes_at=timezone.now() + timedelta(minutes=10, seconds=50))
    page = signed_in(student).get(f"/quizzes/{quiz.pk}/").text
    assert "<dd>60</dd>" in page
    assert "you have 40 minutes" in page


def test_a_preview_has_a_review_though_nothing_is_logged(quiz, instructor):
    preview = start_preview(quiz, instructor, at(), Random(1))
    save(preview, [change(0, at(), **right_answers(questions_of(preview)[0]))], at())
    page = signed_in(instructor).get(f"/quizzes/attempts/{preview.pk}/", follow=True).text
    assert "<dd data-score>2 / 6</dd>" in page
    assert "<strong>Correct.</strong>" in signed_in(instructor).get(review_url(preview) + "1/").text


@pytest.mark.parametrize("length", [3, 21])
def test_query_counts_do_not_grow_with_the_paper(course, small_bank, student, length):
    quiz = make_quiz(course, list(small_bank.values()) * (length // 3))
    building.publish(quiz, at(), Random(1))
    warm_up = make_user("Early")
    Membership.objects.create(course=course, user=warm_up)
    settle(start(quiz, warm_up, at(), Random(1)), at(31))
    client = signed_in(student)

    def queries(send, url):
        with CaptureQueriesContext(connection) as made:
            assert send(url).status_code in (200, 302)
        return sum("SAVEPOINT" not in query["sql"] for query in made)

    counts = [queries(client.post, f"/quizzes/{quiz.pk}/start/")]
    attempt = Attempt.objects.get(student=student)
    counts.append(queries(client.get, f"/quizzes/attempts/{attempt.pk}/"))
    save(attempt, [], timezone.now(), submit=True)
    counts += [queries(client.get, review_url(attempt)) for _ in range(2)]
    assert counts == [16, 6, 16, 7]  # starting, the paper, grading with the review, the review


def test_a_draw_that_cannot_be_shown_spoils_neither_the_paper_nor_the_review(
    course, topics, student
):
    source = PRODUCT.replace("{{ b }}.", "{{ b }} and {{ 1 / (a % 9) }}.")
    source = source.replace("{{ product }}", "{{ 1 / (a - a) }}")
    quiz = make_quiz(course, [publish(source, owner=None).template] * 40)
    attempt = sit(quiz, student)
    assert all(question.variant.reopen().values["a"] % 9 for question in questions_of(attempt))
    assert signed_in(student).get(review_url(attempt) + "?all").text.count(UNSHOWABLE) == 40
