from datetime import UTC, date, datetime

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from quizbank.bank.models import Topic
from quizbank.courses import enrolment
from quizbank.courses.models import Course
from quizbank.schedule import editing
from quizbank.schedule.taught import schedule_for, taught_so_far, this_week
from tests.support.cast import signed_in

MARCH_1, MARCH_8 = date(2027, 3, 1), date(2027, 3, 8)


@pytest.fixture
def send(course, instructor, small_bank):
    client = signed_in(instructor)

    def send(name="schedule", **data):
        return client.post(reverse(f"schedule:{name}", args=[course.pk]), data)

    send("add", topics=["entropy", "f1", "gini"], first=MARCH_1, a_week=2)
    return send


def test_topics_are_spread_over_weeks_in_the_banks_order(send, student, outsider):
    first, second, third = [
        t.slug for t in Topic.objects.filter(slug__in=["f1", "gini", "entropy"])
    ]
    assert list(schedule_for(student).items()) == [
        (first, MARCH_1),
        (second, MARCH_1),
        (third, MARCH_8),
    ]
    assert schedule_for(outsider) == {}


def test_a_topic_that_moves_up_takes_the_day_of_the_one_before_it(send, student):
    send(gini="2027-03-15", f1="2027-03-01", entropy="2027-03-08")
    assert list(schedule_for(student)) == ["f1", "entropy", "gini"]
    send(earlier=Topic.objects.get(slug="gini").pk)
    send(remove=Topic.objects.get(slug="f1").pk)
    assert schedule_for(student) == {"gini": MARCH_8, "entropy": date(2027, 3, 15)}


@pytest.mark.parametrize("day", ["", "2027-02-30", "0027-03-01"])
def test_a_bad_day_saves_nothing(send, student, day):
    before = schedule_for(student)
    assertContains(send(gini=day, f1="2027-05-01"), "errorlist")
    assert schedule_for(student) == before


def test_of_two_courses_the_earlier_day_holds_until_one_is_archived(send, student, colleague):
    send(gini=MARCH_8)
    other = enrolment.create_course("Other", colleague)
    enrolment.join(other, student)
    editing.add(other, [Topic.objects.get(slug="gini")], MARCH_1, 1)
    assert schedule_for(student)["gini"] == MARCH_1
    Course.objects.filter(pk=other.pk).update(archived_at=other.created_at)
    assert schedule_for(student)["gini"] == MARCH_8


@pytest.mark.parametrize(
    ("day", "slugs"), [(1, []), (2, ["f1"]), (8, ["f1", "gini"]), (9, ["gini"]), (19, ["gini"])]
)
def test_this_weeks_topics(send, course, day, slugs):
    send(f1="2027-03-02", gini="2027-03-04", entropy="2027-03-20")
    assert [topic.slug for topic in this_week(course, date(2027, 3, day))] == slugs


def test_a_site_with_no_schedule_asks_once(course, student, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert schedule_for(student) == schedule_for(student) == {}


@pytest.mark.parametrize(
    ("zone", "midnight"),
    [("Asia/Kolkata", (7, 18, 30)), ("America/New_York", (8, 5, 0)), ("Nowhere", (8, 0, 0))],
)
def test_a_day_begins_in_the_zone_where_it_was_typed(
    send, course, instructor, student, clock, zone, midnight
):
    send(gini="2027-02-28", f1="2027-03-01", entropy="2027-03-08", time_zone=zone)
    send(gini="2027-02-28", f1="2027-03-01", entropy="2027-03-08", time_zone="Pacific/Auckland")
    midnight = datetime(2027, 3, *midnight, tzinfo=UTC)
    for now, taught in ((midnight - datetime.resolution, 2), (midnight, 3)):
        clock.now = now
        assert len(taught_so_far(student, now)) == taught
        page = signed_in(instructor).get(reverse("schedule:schedule", args=[course.pk]))
        assertContains(page, ">Taught<", taught)
