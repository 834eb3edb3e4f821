from datetime import date, timedelta

import pytest

from grading.mastery import Learner
from grading.mastery.learner import TopicRecord
from quizbank.answers.models import Mastery, ServedVariant
from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish
from quizbank.quizzes.models import Attempt
from quizbank.schedule.models import ScheduledTopic
from quizbank.site import memo
from quizbank.today.models import Day, Goal
from tests.quizzes.sitting import make_quiz, sit
from tests.support.bank import PRODUCT, Practising
from tests.support.cast import signed_in


@pytest.fixture
def client(clock, student, small_bank):
    return signed_in(student)


def aim(client, **form):
    return client.post("/today/goal/", {"aim": "gate", "minutes": 15, **form})


def today(client):
    return client.get("/today/").context


def lines(client, name="lines"):
    return [(line.kind, line.topic.slug) for line in today(client)[name]]


def go_on(client, **form):
    url = client.post("/practice/next", {"series": today(client)["session"].name, **form}).url
    return None if url == "/today/" else ServedVariant.objects.get(pk=url.split("/")[-2])


def solve(client, served):
    typed = {f"part-{part.name}": part.right_answer for part in served.reopen().parts}
    return client.post(f"/practice/{served.pk}/", typed).text


def know(student, **records):
    state = Learner(topic_rows=records).dump()
    Mastery.objects.update_or_create({"state": state}, student=student)


def test_a_student_lands_on_today_and_may_skip_its_questions(client):
    assert "What are you preparing for?" in client.get("/", follow=True).text
    page = client.post("/today/goal/", {"skip": 1, "time_zone": "Asia/Kolkata"}, follow=True).text
    assert "5 questions, about" in page
    assert Goal.objects.get().time_zone == "Asia/Kolkata"
    assert not Day.objects.exists()


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"exam_on": "2031-03-01"}, "has passed"),
        ({"exam_on": "2051-03-01"}, "Check the year"),
        ({"minutes": 0}, "valid choice"),
        ({"aim": "course"}, "valid choice"),
    ],
)
def test_a_goal_that_cannot_be_is_refused(client, form, message):
    assert message in aim(client, **form).text
    assert not Goal.objects.exists()


def test_a_session_ends_with_what_was_gained_and_a_new_one_comes_at_the_students_midnight(
    client, clock
):
    aim(client, minutes=10, time_zone="Asia/Kolkata")
    for _ in range(3):
        solve(client, go_on(client))
    assert go_on(client) is None
    page = client.get("/today/")
    assert "Done for today" in page.text
    assert sum(gain.right for gain in page.context["gains"]) == Mastery.objects.get().steps
    promised = lines(client, "tomorrow")
    clock.move(hours=10)  # 23:30 in India
    assert today(client)["session"].is_finished
    clock.move(hours=1)
    assert lines(client) == promised
    assert [practised for _, practised in today(client)["week"]] == [False] * 5 + [True, False]


def test_reviews_come_first_then_misses_and_weak_topics(client, student, clock, small_bank):
    aim(client)
    due = TopicRecord(score=0.9, answers=9, right=9, due_at=clock.at.timestamp() + 3600)
    know(student, entropy=due)
    Practising(client, small_bank["product"]).answer(product=1)
    assert lines(client) == [
        ("Review", "entropy"),
        ("A miss, on new numbers", "gini"),
        ("Needs work", "gini"),
        ("New topic", "f1"),
    ]


def test_a_mistake_that_is_put_right_leaves_today(client, small_bank):
    aim(client)
    for _ in range(2):
        Practising(client, small_bank["product"]).answer(product=1)
    assert ("A miss, on new numbers", "gini") in lines(client)
    solve(client, Practising(client, small_bank["product"]).served)
    assert ("A miss, on new numbers", "gini") not in lines(client)


def test_failing_after_hints_is_not_going_well(client, small_bank):
    aim(client)
    solve(client, Practising(client, small_bank["product"]).served)
    for _ in range(5):
        question = Practising(client, small_bank["product"])
        question.send(hint=1)
        question.answer(product=1)
    assert lines(client)[0] == ("Needs work", "gini")


def test_a_missed_place_can_be_done_again_on_new_numbers_or_by_an_easier_question(client):
    Template.objects.exclude(slug="product").update(retired=True)
    Template.objects.update(difficulty=3)
    memo.forget_all()
    aim(client)
    first = go_on(client)
    client.post(f"/practice/{first.pk}/", {"solution": "show"})
    easy = publish(PRODUCT.replace("id: product", "id: easy"), owner=None)
    again = go_on(client, place=1)
    assert (again.version_id, again.place) == (first.version_id, 1)
    client.post(f"/practice/{again.pk}/", {"solution": "show"})
    easier = go_on(client, after_place=1, easier=first.version.template_id)
    assert (easier.version_id, easier.place) == (easy.pk, 1)


def test_an_open_quiz_is_listed_until_it_is_done(client, course, student, small_bank, clock):
    quiz = make_quiz(course, [small_bank["product"]])
    make_quiz(course, [small_bank["pick"]], title="Later", opens_at=clock.at + timedelta(days=1))
    assert [each.title for each in today(client)["due"]] == ["Week 3"]
    sit(quiz, student, right=[0], now=clock.at)
    assert today(client)["due"] == []


def test_a_quiz_under_way_is_listed_by_its_own_clock(client, course, small_bank, clock):
    closes_at = clock.at + timedelta(days=3)
    quiz = make_quiz(course, [small_bank["product"]], open_book=True, closes_at=closes_at)
    client.post(f"/quizzes/{quiz.pk}/start/")
    [due] = today(client)["due"]
    assert due.due_at == Attempt.objects.get().deadline < closes_at


def test_an_untouched_offline_set_is_named_before_and_after_another_start(client):
    client.post("/today/offline-set/")
    link = f'href="/quizzes/attempts/{Attempt.objects.get().pk}/">Offline set<'
    for path in ("/quizzes/ready-made/?kind=quick", "/quizzes/own/", "/today/offline-set/"):
        assert link in client.get(path).text
    Attempt.objects.update(started_at=Attempt.objects.get().started_at - timedelta(minutes=1))
    page = client.post("/quizzes/ready-made/", {"kind": "quick"}, follow=True)
    assert "“Offline set” was under way" in page.text


def test_a_finished_day_lists_only_its_greatest_gains(client, student):
    aim(client, minutes=10)
    while served := go_on(client):
        solve(client, served)
    for topic in Topic.objects.all()[:7]:
        source = PRODUCT.replace("id: product", f"id: on-{topic.slug}")
        template = publish(source.replace("topic: gini", f"topic: {topic.slug}"), owner=None)
        Practising(client, template.template).answer(product=1)
    assert (len(today(client)["gains"]), today(client)["more_gains"]) == (5, 2)


def test_a_short_plan_takes_the_heaviest_topics_and_says_what_it_leaves_out(client):
    for slug, weight in {"gini": 0.1, "entropy": 9, "f1": 3}.items():
        Topic.objects.filter(slug=slug).update(weight=weight)
    memo.forget_all()
    aim(client, exam_on="2031-03-09")  # 6 days of 5 questions, less a quarter: room for two topics
    plan = client.get("/today/plan/").context
    assert [row["topic"].slug for row in plan["fitted"]] == ["entropy", "f1"]
    assert [row["topic"].slug for row in plan["left_out"]] == ["gini"]
    assert "1 topic will not fit" in client.get("/today/").text
    assert "gini" not in dict(map(reversed, lines(client)))
    Goal.objects.update(start_with=["gini", "f1"])
    assert [work.topic for work in today(client)["plan"].fitted] == ["f1", "entropy"]
    aim(client, exam_on="2031-03-09", minutes=30)
    assert [work.topic for work in today(client)["plan"].fitted] == ["gini", "f1", "entropy"]


def test_a_courses_student_gets_only_what_has_been_taught(client, course, clock):
    for slug, day in {"f1": 1, "gini": 10}.items():
        topic = Topic.objects.get(slug=slug)
        ScheduledTopic.objects.create(course=course, topic=topic, taught_from=date(2031, 3, day))
    memo.forget_all()
    client.post("/today/goal/", {"skip": 1})
    assert lines(client) == [("New topic", "f1")]
    assert "The even number" in client.post("/practice/next", follow=True).text
    clock.move(days=7)
    assert lines(client) == [("New topic", "f1"), ("New topic", "gini")]


def test_the_forecast_waits_for_evidence_and_is_later_put_to_the_test(client, small_bank, clock):
    Topic.objects.update(weight=16)
    memo.forget_all()
    aim(client)

    def practise(questions):
        for _ in range(questions):
            solve(client, Practising(client, small_bank["chain"]).served)  # of two parts

    practise(4)
    assert today(client)["forecast"] is None
    practise(1)
    forecast = today(client)["forecast"]
    assert forecast.low < forecast.marks < forecast.high <= forecast.out_of == 48
    assert forecast.marks > 24
    go_on(client)
    practise(10)
    clock.move(days=1)
    go_on(client)
    tested, latest = Day.objects.order_by("date")
    assert (tested.before, latest.forecast_error) == (None, None)
    assert 0 < tested.forecast_error < 3


def test_another_quiz_under_way_is_not_taken_for_a_placement_round(client):
    client.post("/quizzes/ready-made/", {"kind": "quick"})
    aim(client)
    client.post("/today/placement/")
    assert (Attempt.objects.count(), Goal.objects.get().placement) == (1, [])


@pytest.mark.parametrize("key", ["0", "3652059", "3652060", "x"])
def test_a_session_of_no_day_does_not_exist(client, key):
    aim(client)
    assert client.post("/practice/next", {"series": f"today:{key}"}).status_code == 404


def test_with_no_bank_every_page_still_says_what_to_do(clock, student):
    client = signed_in(student)
    aim(client)
    assert "no questions for your goal" in client.get("/today/").text
    assert client.get("/today/plan/").status_code == 200
    assert "no short questions" in client.post("/today/placement/", follow=True).text
    assert "no questions for that" in client.post("/today/offline-set/", follow=True).text


def test_an_offline_set_can_be_discarded_for_a_mock(client):
    client.post("/today/offline-set/")
    discard = f"/quizzes/own/{Attempt.objects.get().pk}/discard/"
    for path in ("/quizzes/", "/quizzes/ready-made/?kind=mock"):
        assert discard in client.get(path).text
    client.post(discard)
    assert not ServedVariant.objects.exists()
    client.post("/quizzes/ready-made/", {"kind": "gate"})
    assert Attempt.objects.get().title == "GATE-style sectional test"


def test_discarding_loses_no_problem_report(client):
    client.post("/today/offline-set/")
    served = ServedVariant.objects.first()
    served.reports.create(student=served.student, message="A typo", sent_at=served.served_at)
    page = client.post(f"/quizzes/own/{Attempt.objects.get().pk}/discard/", follow=True)
    assert "submit this quiz instead" in page.text
    assert served.reports.exists()
