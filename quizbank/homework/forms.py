from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from quizbank.accounts.forms import NameField
from quizbank.bank.catalogue import Catalogue, catalogue_of_course
from quizbank.bank.models import topic_choices
from quizbank.courses.date_forms import DatesForm, WallTimeField
from quizbank.courses.forms import RosterSearchForm
from quizbank.courses.models import Course, Dates
from quizbank.homework.models import MOST_PLACES, Goal, Homework, Task
from quizbank.schedule.forms import TopicsField
from quizbank.schedule.taught import schedule_of, this_week
from quizbank.site.forms import LongTextField, offer

USUAL_DAYS = timedelta(days=7)
USUAL_HOUR = time(23, 59)
USUAL_COUNT = 3


class CountField(forms.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MOST_PLACES, **options)


class MarksField(forms.DecimalField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=Decimal("0.01"), max_value=100, decimal_places=2, **options)

    def clean(self, value: Any) -> Fraction:
        return Fraction(super().clean(value))


class SettingsForm(DatesForm):
    title = NameField(max_length=120)
    instructions = LongTextField(required=False, max_length=5000, help_text="Optional.", rows=3)
    closes_at = WallTimeField(
        label="Due",
        help_text="Work until then earns full marks.",
        error_messages={"required": "Homework needs a due date."},
    )
    late_days = forms.IntegerField(
        label="Days of late credit", required=False, min_value=0, max_value=365
    )
    late_percent = forms.IntegerField(
        label="Per cent that late work earns", required=False, min_value=0, max_value=100
    )

    @classmethod
    def of(cls, request: HttpRequest, homework: Homework, now: datetime) -> "SettingsForm":
        names = ("title", "instructions", "late_days", "late_percent")
        stored = {name: getattr(homework, name) or None for name in names}
        return cls(request, homework.dates, now, **stored)

    def clean(self) -> dict[str, Any]:
        settings = super().clean()
        if self.errors:
            return settings
        days = settings["late_days"] = settings["late_days"] or 0
        percent = settings["late_percent"] = settings["late_percent"] or 0
        if Dates(settings["opens_at"], settings["closes_at"]).is_backwards:
            self.add_error("closes_at", "It must be due after it opens.")
        if days and not percent:
            self.add_error("late_percent", "Say how much late work earns, or clear the days.")
        elif percent and not days:
            self.add_error("late_days", "Say for how many days late work earns that, or clear it.")
        return settings


class NewHomeworkForm(SettingsForm):
    """It opens on this week's topics, due in a week."""

    topics = TopicsField(required=False)
    count = CountField(label="Questions to get right in each topic", initial=USUAL_COUNT)

    def __init__(self, request: HttpRequest, course: Course, now: datetime) -> None:
        offered = catalogue_of_course(course.pk).topics
        self.this_week = [t for t in this_week(course, course.date_at(now)) if t.slug in offered]
        title = f"Homework {course.homework.count() + 1}"
        ticked = [topic.slug for topic in self.this_week]
        super().__init__(request, Dates(None, None), now, title=title, topics=ticked)
        today = now.astimezone(self.zone_in_use).date()
        self.initial["closes_at"] = datetime.combine(today + USUAL_DAYS, USUAL_HOUR)
        scheduled = [line.topic for line in schedule_of(course) if line.topic.slug in offered]
        self.fields["topics"].offer(scheduled or list(offered.values()))  # type: ignore[attr-defined]


class AmountsForm(forms.Form):
    """One task's line on the homework's page."""

    count = CountField(label="Get right")
    marks = MarksField(label="Marks each")

    def __init__(self, task: Task, data: QueryDict | None) -> None:
        self.task, prefix = task, str(task.pk)
        # A task that a colleague has added since the page was drawn stays as it is.
        sent = data if data and f"{prefix}-marks" in data else None
        initial = {"count": task.count, "marks": f"{float(task.marks):g}"}
        super().__init__(sent, prefix=prefix, initial=initial)
        if task.goal:
            del self.fields["count"]
            self.fields["marks"].label = "Marks"


class AddForm(forms.Form):
    """The forms that add each kind of task, which is also their prefix."""

    kind: str
    button: str

    def __init__(self, catalogue: Catalogue, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix=self.kind)
        self.catalogue = catalogue
        offer(self, what=[("", "Choose…"), *self.choices()])

    def choices(self) -> Sequence[Any]:
        return topic_choices(self.catalogue.topics.values())

    def task(self) -> Task:
        chosen = dict(self.cleaned_data)
        return Task(topic=self.catalogue.topics[chosen.pop("what")], **chosen)


class PoolForm(AddForm):
    kind, button = "pool", "Add the pool"
    what = forms.ChoiceField(label="A pool from the topic")
    count = CountField(label="Get right", initial=USUAL_COUNT)


class GoalForm(AddForm):
    kind, button = "goal", "Add the goal"
    what = forms.ChoiceField(label="A goal in the topic")
    goal = forms.ChoiceField(label="Reach", choices=Goal)

    def task(self) -> Task:
        task = super().task()
        task.marks = Fraction(USUAL_COUNT)  # it is at least as much work as a pool
        return task


class QuestionForm(AddForm):
    kind, button = "question", "Add the question"
    what = forms.TypedChoiceField(label="One question", coerce=int)

    def choices(self) -> Sequence[Any]:
        titles: dict[str, list[tuple[int, str]]] = {slug: [] for slug in self.catalogue.topics}
        for entry in self.catalogue.entries.values():
            titles[entry.topic].append((entry.template_id, entry.title))
        return [(self.catalogue.topics[slug].title, own) for slug, own in titles.items()]

    def task(self) -> Task:
        return Task(version_id=self.catalogue.entries[self.cleaned_data["what"]].version_id)


ADD_FORMS = {form.kind: form for form in (PoolForm, QuestionForm, GoalForm)}


class ProgressForm(RosterSearchForm):
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Everyone"),
            ("not_started", "Not started"),
            ("working", "Not finished"),
            ("finished", "Finished"),
            ("late", "With late credit"),
        ],
    )
