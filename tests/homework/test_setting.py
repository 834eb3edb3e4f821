from datetime import UTC, datetime

import pytest
from pytest_django.asserts import assertContains

from quizbank.bank.models import Topic
from quizbank.homework.models import Homework
from tests.homework.doing import Working, day, make_homework, marks_of, pool, question, read, send

pytestmark = pytest.mark.usefixtures("clock", "small_bank")

SETTINGS = {"title": "Homework 1", "zone": "Asia/Kolkata", "closes_at": "2026-03-09T23:59"}


def titles(homework):
    return [task.title for task in homework.tasks.all()]


def test_the_form_as_it_opens_sets_this_weeks_topics_for_a_week(course, instructor):
    for slug, taught in {"entropy": -9, "gini": -1, "f1": 5}.items():
        course.schedule.create(topic=Topic.objects.get(slug=slug), taught_from=day(taught).date())
    form = read(instructor, "homework:new", course.pk, zone="Asia/Kolkata").context["form"]
    as_shown = {field.name: field.value() for field in form if field.value()}
    as_shown["closes_at"] = f"{as_shown['closes_at']:%Y-%m-%dT%H:%M}"
    send(instructor, "homework:new", course.pk, **as_shown, zone="Asia/Kolkata", publish="1")
    homework = Homework.objects.get(published=True, title="Homework 1")
    assert homework.closes_at == datetime(2026, 3, 9, 18, 29, tzinfo=UTC)
    assert [(task.topic.slug, task.count) for task in homework.tasks.all()] == [("gini", 3)]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"opens_at": "2026-03-10T09:00"}, "due after it opens"),
        ({"closes_at": ""}, "needs a due date"),
        ({"closes_at": "2026-03-01T09:00"}, "That time has passed"),
        ({"late_days": 2}, "how much late work earns"),
        ({"late_percent": 50}, "for how many days"),
        ({"late_days": 2, "late_percent": 150}, "less than or equal to 100"),
        ({"topics": []}, "no questions yet"),
        ({"count": 31}, "at most 60 questions"),
    ],
)
def test_contradictions_are_refused_with_the_reason(course, instructor, changes, reason):
    form = SETTINGS | {"topics": ["gini", "f1"], "count": 3, "publish": "1"} | changes
    assertContains(send(instructor, "homework:new", course.pk, **form), reason)
    assert not Homework.objects.exists()


def test_a_due_date_cannot_come_before_somebodys_opening(course, instructor, student):
    homework = make_homework(course, pool("gini", 1), closes_at=day(20))
    homework.other_dates.create(student=student, opens_at=day(15))
    page = send(instructor, "homework:settings", homework.pk, **SETTINGS)
    assertContains(page, "For Student it would be due before it opens")


def test_each_kind_of_line_is_added_once(course, instructor, small_bank):
    homework = make_homework(course, published=False)
    forms = {
        "pool": {"pool-what": "entropy", "pool-count": 3},
        "question": {"question-what": small_bank["product"].pk},
        "goal": {"goal-what": "gini", "goal-goal": "solid"},
    }
    for kind, form in forms.items():
        send(instructor, "homework:add", homework.pk, kind, **form)
        assertContains(send(instructor, "homework:add", homework.pk, kind, **form), "already")
    assert titles(homework) == [
        "Get 3 right from Entropy and information gain",
        "A product",
        "Reach Solid in Gini impurity",
    ]


def test_what_was_earned_stays_with_its_line_through_edits(course, instructor, student, small_bank):
    tasks = pool("gini", 2), question(small_bank["chain"], marks=10), pool("f1", 1, marks=100)
    homework = make_homework(course, *tasks)
    gini, chain, f1 = (task.pk for task in tasks)
    for place in (1, 2, 4):
        Working(student, homework, place).solve()
    open_tab = Working(student, homework, 3)

    def edit(count=2, **more):
        send(
            instructor,
            "homework:tasks",
            homework.pk,
            **{f"{gini}-count": count, f"{gini}-marks": "1.5"},
            **more,
        )
        return marks_of(student, homework)

    assert edit() == 103
    assert edit(earlier=f1) == 103
    assert edit(count=4) == 103
    assert edit(count=1) == 101.5
    assert edit(count=1, remove=f1) == 1.5
    open_tab.solve()
    assert edit(count=1, remove=gini) == 10
    form = {f"{chain}-count": 1, f"{chain}-marks": 1, "remove": chain}
    assertContains(send(instructor, "homework:tasks", homework.pk, **form), "needs a question")


def test_only_homework_that_no_student_has_started_can_be_deleted(course, instructor, student):
    tried, started = (make_homework(course, pool("gini", 1)) for _ in range(2))
    trial = Working(instructor, tried)
    trial.solve()
    Working(student, started)
    for homework in (tried, started):
        send(instructor, "homework:delete", homework.pk)
    assert list(Homework.objects.all()) == [started]
    assert "A product" in trial.solve()


def test_progress_sorts_the_class_and_offers_to_write(course, assistant, student, classmate):
    homework = make_homework(course, pool("gini", 1), pool("f1", 1))
    Working(student, homework).solve()
    page = read(assistant, "homework:progress", homework.pk, show="not_started")
    assert page.context["counts"] == {"not_started": 1, "working": 1, "finished": 0, "late": 0}
    assert [count for _, count in page.context["found"].by_task()] == [1, 0]
    assertContains(page, f'name="students" value="{classmate.pk}"')


def test_a_smaller_pool_keeps_each_students_earliest_right_answers(
    course, instructor, student, classmate, clock
):
    line = pool("gini", 4)
    homework = make_homework(course, line, pool("f1", 1, marks=10), late_days=2, late_percent=40)
    Working(student, homework, 1).miss()
    for person, place in [(student, 3), (student, 4), (classmate, 4), (classmate, 5)]:
        Working(person, homework, place).solve()
    clock.now = day(8)
    for place in (1, 2):
        Working(classmate, homework, place).solve()
    send(
        instructor, "homework:tasks", homework.pk, **{f"{line.pk}-count": 2, f"{line.pk}-marks": 1}
    )
    assert [float(marks_of(each, homework)) for each in (student, classmate)] == [2, 11.4]
