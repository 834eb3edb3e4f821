"""The roster that comes from an LMS, and the scores that go back to it."""

import json
from datetime import timedelta
from itertools import chain

import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from quizbank.bank.versions import publish
from quizbank.courses import enrolment
from quizbank.courses.models.roster import Proof
from quizbank.courses.roster import class_list
from quizbank.homework.models import Milestone
from quizbank.lti.models import Column, CourseLink, SentScore
from quizbank.lti.scores import queue_changes, queue_where_due
from quizbank.outbox.sending import send_due
from quizbank.own_data.download import own_data
from quizbank.own_data.erasure import erase
from quizbank.quizzes.models import Quiz, Release
from quizbank.quizzes.releasing import release
from tests.homework.doing import Working, goal, make_homework, question, send
from tests.quizzes.sitting import make_quiz, sit
from tests.regrading.repairing import WRONG_CHAIN, answer, repair, take_back, true_answers
from tests.support.bank import CHAIN
from tests.support.cast import make_user, signed_in
from tests.support.lms import (
    AGS,
    ASHA,
    BO,
    CLAIM,
    INSTRUCTOR,
    LEARNER,
    TERESA,
    StandInLms,
    member,
    person,
)
from tests.support.rosters import put_on_roster


@pytest.fixture
def later(lms, linked):
    """Lets an hour pass for the periodic work. Gives the scores that then reach the LMS."""
    lms.members, hours = [member(ASHA), member(BO)], iter(range(1, 99))

    def run():
        now = timezone.now() + timedelta(hours=next(hours))
        lms.scores.clear()
        queue_where_due(now)
        send_due(lambda: now)
        return [(s["userId"], s.get("scoreGiven"), s.get("scoreMaximum")) for _, s in lms.scores]

    return run


@pytest.fixture
def quiz(linked, small_bank):
    return make_quiz(linked, [small_bank["product"], small_bank["chain"]])


def arrive(lms, who, quiz):
    return get_user(lms.launch(lms.opening(who, f"quiz-{quiz.pk}")).client)


def shown(instructor, course):
    page = signed_in(instructor).get(f"/courses/{course.pk}/lms/{Column.objects.get().pk}/?q=asha")
    return " ".join(page.text.split())


def test_the_roster_comes_page_by_page_and_joins_the_lines_of_a_file(lms, linked, instructor):
    def fetch(*members):
        lms.members = list(members)
        signed_in(instructor).post(f"/courses/{linked.pk}/lms/refresh/")
        send_due()
        return [
            (s.name, s.roll_number, s.section, s.status)
            for s in chain(*class_list(linked))
            if s.listing.name
        ]

    put_on_roster(linked, [(BO["email"], "Li, Bo", "R2", "Lab B")])
    lms.launch(lms.opening(ASHA))
    cy, di = member(person("Cy", LEARNER), lis_person_sourcedid="R3"), member(person("Di", LEARNER))
    asha, bo = ("Asha Rao", "007", "", "Enrolled"), ("Li, Bo", "R2", "Lab B", "Not joined")
    listed = fetch(member(TERESA), member(ASHA), member(BO), cy, di | {"status": "Inactive"}, "?")
    assert listed == [asha, ("Cy", "R3", "", "Not joined"), bo]
    assert fetch(member(TERESA)) == [asha, bo]
    page = signed_in(instructor).get(f"/courses/{linked.pk}/lms/")
    assert [place.user.name for place in page.context["dropped"]] == ["Asha Rao"]


def test_someone_listed_as_a_learner_who_comes_to_teach_leaves_the_roster(lms, linked, later):
    later()
    lms.launch(lms.opening(BO | {CLAIM + "roles": [INSTRUCTOR]}))
    later()
    assert [line.name for line in linked.roster_lines.all()] == ["Asha Rao"]


def test_a_student_whom_a_file_listed_under_another_address_keeps_one_line(lms, linked, later):
    later()
    asha = make_user("Asha")
    asha.identities.create(issuer=lms.url, subject=ASHA["sub"], joined_at=timezone.now())
    [line] = put_on_roster(linked, [("a17@old.example", "Asha", "R17")])
    signed_in(asha).post(line.link)
    lms.launch(lms.opening(ASHA))
    lines = linked.roster_lines.order_by("lms_id").values_list("lms_id", "roll_number")
    assert list(lines) == [("id-asha", "R17"), ("id-bo", "")]


def test_a_launch_does_not_confirm_a_line_that_was_taken_by_an_unproved_address(lms, linked, later):
    later()
    asha = make_user("Asha")
    asha.identities.create(issuer=lms.url, subject=ASHA["sub"], joined_at=timezone.now())
    [line] = put_on_roster(linked, [("cy@example.edu", "Cy", "R17")])
    line.place, line.proof = linked.memberships.create(user=asha), Proof.ADDRESS_ONLY
    line.save()
    lms.launch(lms.opening(ASHA))
    line.refresh_from_db()
    assert (line.place, line.lms_id) == (None, "")
    assert linked.roster_lines.get(place__user=asha).name == "Asha Rao"


def test_a_score_goes_once_it_is_released_and_only_once(lms, linked, quiz, later, instructor):
    Quiz.objects.update(show_scores=Release.HELD)
    quiz.refresh_from_db()
    sit(quiz, arrive(lms, ASHA, quiz), right=[0], wrong=[1])
    arrive(lms, BO, quiz)
    assert later() == []
    assert "Not released" in shown(instructor, linked)
    release(quiz, timezone.now(), solutions=False)
    assert (later(), later()) == ([("id-asha", 2, 4)], [])
    assert "Arrived" in shown(instructor, linked)


def test_a_regrade_and_taking_it_back_both_reach_the_lms(lms, linked, later, instructor, topics):
    template = publish(WRONG_CHAIN, owner=instructor).template
    quiz = make_quiz(linked, [template])
    answer(quiz, arrive(lms, ASHA, quiz), true_answers)
    assert later() == [("id-asha", 1, 2)]  # the second part follows from the first
    publish(CHAIN, owner=instructor)
    repair(instructor, linked, template)
    assert later() == [("id-asha", 2, 2)]
    take_back(instructor).apply()
    assert later() == [("id-asha", 1, 2)]


def test_only_the_attempt_that_counts_is_sent(lms, quiz, later):
    Quiz.objects.update(attempts_allowed=2)
    quiz.refresh_from_db()
    sit(quiz, asha := arrive(lms, ASHA, quiz), right=[0, 1])
    assert later() == [("id-asha", 4, 4)]
    sit(quiz, asha, right=[0])
    assert later() == []


def test_missed_work_goes_as_nought_until_more_time_is_given(lms, quiz, later):
    arrive(lms, ASHA, quiz)
    Quiz.objects.update(closes_at=timezone.now())
    assert later() == [("id-asha", 0, 4)]
    Quiz.objects.update(closes_at=None)
    assert later() == [("id-asha", None, None)]


def test_a_homeworks_column_is_found_though_nobody_opened_its_link(lms, linked, small_bank, later):
    due = timezone.now() + timedelta(days=9)
    homework = make_homework(linked, question(small_bank["product"], count=2), closes_at=due)
    lms.columns = [{"id": f"{lms.url}/column/5?type=7", "resourceId": f"homework-{homework.pk}"}]
    Working(get_user(lms.launch(lms.opening(ASHA)).client), homework).solve()
    assert (later(), later()) == ([], [("id-asha", 1, 2)])
    assert (lms.scores[0][0], lms.scores[0][1]["activityProgress"]) == ("5", "InProgress")


def test_a_goal_that_is_already_reached_sends_nothing_until_its_homework_is_published(
    lms, linked, small_bank, later
):
    now = timezone.now()
    draft = make_homework(linked, goal("gini"), published=False, closes_at=now + timedelta(days=9))
    asha = get_user(lms.launch(lms.opening(ASHA, f"homework-{draft.pk}")).client)
    topic = small_bank["product"].topic
    Milestone.objects.create(student=asha, topic=topic, goal="solid", reached_at=now)
    assert later() == []
    linked.homework.update(published=True)
    assert later() == [("id-asha", 1, 1)]


def test_a_score_that_is_released_just_before_the_course_is_archived_still_goes(
    lms, linked, quiz, later, instructor
):
    sit(quiz, arrive(lms, ASHA, quiz), right=[0])
    send(instructor, "courses:archive", linked.pk)
    assert later() == [("id-asha", 2, 4)]
    due_at = CourseLink.objects.get().scores_due_at
    later()
    assert CourseLink.objects.get().scores_due_at == due_at


@pytest.mark.parametrize(("status", "said"), [(503, "is busy"), (409, "yet"), (400, "refused it")])
def test_the_instructor_sees_why_a_score_waits_and_can_send_it_again(
    lms, linked, quiz, later, instructor, status, said
):
    sit(quiz, arrive(lms, ASHA, quiz), right=[0])
    lms.answers_scores_with = status
    assert later() == []
    assert f"{said} (code {status})" in shown(instructor, linked)
    lms.answers_scores_with = 200
    assert later() == [("id-asha", 2, 4)]
    path = f"/courses/{linked.pk}/lms/{Column.objects.get().pk}/"
    signed_in(instructor).post(path, {"line": SentScore.objects.get().line_id})
    assert later() == [("id-asha", 2, 4)]


def test_no_server_is_called_that_was_not_registered(lms, linked, quiz, later, instructor):
    with StandInLms() as elsewhere:
        claims = lms.opening(ASHA, f"quiz-{quiz.pk}")
        claims[AGS + "claim/endpoint"]["lineitem"] = f"{elsewhere.url}/column/1"
        link = {"Link": f'<{elsewhere.url}/members>; rel="next"'}
        lms.on_members = lambda _: (200, link, {"members": []})
        lms.on_columns = lambda _: (302, {"Location": elsewhere.url}, "")
        sit(quiz, get_user(lms.launch(claims).client), right=[0])
        assert (later(), elsewhere.calls) == ([], [])
    assert "administrator has not registered" in shown(instructor, linked)


def test_sent_scores_are_in_a_download_and_go_with_the_account(lms, quiz, later):
    sit(quiz, asha := arrive(lms, ASHA, quiz), right=[0])
    later()
    [sent] = json.loads(b"".join(own_data(asha, timezone.now())))["scores_sent"]
    assert (sent["title"], sent["score"]) == ("Week 3", 2)
    enrolment.remove_student(quiz.course, asha, timezone.now())
    erase(asha, timezone.now())
    assert not SentScore.objects.exists()


def test_looking_for_changes_takes_the_same_queries_for_any_class(
    lms, quiz, django_assert_max_num_queries
):
    for number in range(4):
        sit(quiz, arrive(lms, person(f"S{number}", LEARNER), quiz), right=[0])
    link = CourseLink.objects.select_related("course", "platform").get()
    with django_assert_max_num_queries(12):
        queue_changes(link, timezone.now())
    assert SentScore.objects.count() == 4


def test_leaving_the_course_does_not_keep_a_score_from_the_lms(lms, quiz, later):
    sit(quiz, asha := arrive(lms, ASHA, quiz), wrong=[0])
    send(asha, "courses:leave", quiz.course_id)
    assert later() == [("id-asha", 0, 4)]


def test_no_score_goes_by_an_unproved_address(lms, linked, quiz, later, student, instructor):
    lms.launch(lms.opening(TERESA, f"quiz-{quiz.pk}"))
    later()
    line = linked.roster_lines.filter(lms_id="id-asha")
    line.update(place=student.memberships.get(), proof=Proof.ADDRESS_ONLY)
    sit(quiz, student, right=[0])
    assert later() == []
    assert "Cannot be sent" in shown(instructor, linked)
    line.update(proof=Proof.INSTRUCTOR)
    assert later() == [("id-asha", 2, 4)]
