"""The day's session, as a series on the practice page."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from functools import cached_property
from random import Random

from django.utils import timezone

from grading.mastery import Learner, Reason
from grading.mastery.planning import Task
from quizbank.accounts.models import User
from quizbank.answers.mastery import learner_of
from quizbank.answers.serving import choose_template
from quizbank.answers.struggles import learner_to_advise
from quizbank.bank.catalogue import Catalogue, Entry, catalogue_for
from quizbank.practice.series import Ask, Series
from quizbank.site.http import whole_number
from quizbank.site.paths import path_to
from quizbank.site.refusal import Refused
from quizbank.today.forecast import put_to_the_test
from quizbank.today.models import Day, Goal
from quizbank.today.plan import StudyPlan


class Session(Series):
    """Its key is its date's ordinal. It is stored only when its first question is asked for."""

    kind = "today"
    heading = "Today"
    allows_easier = True

    def __init__(self, student: User, day: Day) -> None:
        super().__init__(student, day.date.toordinal())
        self.day = day
        self.tasks = [Task(Reason(reason), *rest) for reason, *rest in day.tasks]
        self.length = len(self.tasks)
        self.url = path_to("today:home")

    @classmethod
    def on(cls, student: User, plan: StudyPlan) -> "Session":
        day = student.days.filter(date=plan.today).first()
        return cls(student, day or Day(date=plan.today, tasks=plan.tasks_on(plan.today)))

    @classmethod
    def find(cls, student: User, key: int) -> "Session | None":
        if not 0 < key <= date.max.toordinal():
            return None
        asked = date.fromordinal(key)
        if day := student.days.defer("before").filter(date=asked).first():
            return cls(student, day)
        if goal := Goal.objects.filter(student=student).first():
            plan = StudyPlan.of(student, goal, timezone.now())
            # A page that was left open overnight starts the new day.
            return cls.on(student, plan) if asked <= plan.today + timedelta(days=1) else None
        return None

    def ask(self, place: int, now: datetime, rng: Random) -> Ask:
        if self.day.pk is None:
            self._start(now)
        task, catalogue = self.tasks[place - 1], catalogue_for(self.student)
        if task.topic not in catalogue.topics:
            if not catalogue.topics:
                raise Refused("There are no practice questions just now.")
            task = Task(task.reason, "")
        earlier = self.variants.order_by("pk").values_list("place", "version__template")
        again = [str(template) for at, template in earlier if at == place]
        if again:  # "New numbers"
            task = task._replace(template=again[-1])
        avoid = {*(str(template) for _, template in earlier), *(t.template for t in self.tasks)}
        entry = entry_for(task, learner_to_advise(self.student.pk), catalogue, now, rng, avoid)
        return Ask(entry.version_id, task.reason if task.topic and not again else "")

    @cached_property
    def before(self) -> Learner | None:
        return Learner.load(self.day.before) if self.day.before else None

    @property
    def is_finished(self) -> bool:
        return bool(self.length) and self.place_after(0) is None

    def _start(self, now: datetime) -> None:
        put_to_the_test(self.student, now)
        start = {
            "started_at": now,
            "tasks": self.tasks,
            "before": learner_of(self.student.pk).dump(),
        }
        self.day, _ = Day.objects.get_or_create(start, student=self.student, date=self.day.date)


def entry_for(
    task: Task,
    learner: Learner,
    catalogue: Catalogue,
    now: datetime,
    rng: Random,
    avoid: Collection[str],
) -> Entry:
    if entry := catalogue.entries.get(whole_number(task.template)):
        return entry
    return choose_template(
        learner, catalogue, now=now, rng=rng, topic=task.topic, avoid=avoid
    ).entry
