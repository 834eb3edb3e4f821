"""Setting homework and doing it through the pages, with answers worked out from the numbers."""

from datetime import timedelta
from types import SimpleNamespace

from django.urls import reverse
from django.utils import timezone

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Topic
from quizbank.gradebook.scores import Scorer
from quizbank.homework.models import Homework, Task
from tests.quizzes.sitting import NOON, right_answers, wrong_answers
from tests.support.cast import signed_in

DUE = NOON + timedelta(days=7)


def day(number, seconds=0):
    return NOON + timedelta(days=number, seconds=seconds)


def question(template, **amounts):
    return Task(version_id=template.current_id, **amounts)


def pool(slug, count, **amounts):
    return Task(topic=Topic.objects.get(slug=slug), count=count, **amounts)


def goal(slug, level="solid", **amounts):
    return Task(topic=Topic.objects.get(slug=slug), goal=level, **amounts)


def make_homework(course, *tasks, **settings):
    settings = {"title": "Homework 1", "published": True, "closes_at": DUE} | settings
    homework = course.homework.create(**settings)
    for position, task in enumerate(tasks):
        task.homework, task.position = homework, position
        task.save()
    return homework


def marks_of(student, homework):
    scorer = Scorer(homework.course, [Homework.objects.get(pk=homework.pk)], timezone.now())
    return scorer.scores([student.pk])[student.pk][0].marks


def send(user, name, /, *args, **form):
    return signed_in(user).post(reverse(name, args=args), form, follow=True)


def read(user, name, /, *args, **query):
    return signed_in(user).get(reverse(name, args=args), query)


class Working:
    """One question of a homework, on the practice page."""

    def __init__(self, student, homework, place=""):
        self.client = signed_in(student)
        self.url = self.client.post(
            "/practice/next", {"series": homework.series, "place": place}
        ).url
        self.served = ServedVariant.objects.get(pk=self.url.split("/")[-2])
        self.right = right_answers(SimpleNamespace(variant=self.served))
        self.wrong = wrong_answers(SimpleNamespace(variant=self.served))

    def send(self, **form):
        return self.client.post(self.url, form).text

    def answer(self, typed):
        return self.send(**{f"part-{name}": text for name, text in typed.items()})

    def solve(self):
        return self.answer(self.right)

    def miss(self):
        self.answer(self.wrong)
        return self.send(solution="show")
