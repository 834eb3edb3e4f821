from copy import copy
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from quizbank.accounts.forms import NameField, SearchForm
from quizbank.courses.models import Course
from quizbank.quizzes.models import MOST_QUESTIONS, Counting, Quiz, Release, Scheme
from quizbank.quizzes.teaching import wall_clock
from quizbank.quizzes.teaching.building import MOST_MARKS
from quizbank.quizzes.teaching.readiness import contradictions

MOST_MINUTES = 7 * 24 * 60
MOST_ATTEMPTS = 100
WALL_FORMAT = "%Y-%m-%dT%H:%M"
ABOUT_NOW = timedelta(minutes=10)
TIMES = ("opens_at", "closes_at")


class TitleForm(forms.Form):
    title = NameField(label="Title of a new quiz", max_length=120)


class ItemForm(forms.Form):
    count = forms.IntegerField(label="Questions", min_value=1, max_value=MOST_QUESTIONS)
    marks = forms.DecimalField(
        label="Marks", min_value=Decimal("0.01"), max_value=int(MOST_MARKS), decimal_places=2
    )
    part = forms.CharField(label="Part", required=False, max_length=100)

    def clean_marks(self) -> Fraction:
        return Fraction(self.cleaned_data["marks"])


class WallTimeField(forms.Field):
    """A time with no zone yet. Django's own field would read it as UTC."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format=WALL_FORMAT)

    def to_python(self, value: Any) -> datetime | None:
        try:
            return datetime.strptime(value, WALL_FORMAT) if value else None  # noqa: DTZ007
        except ValueError:
            raise forms.ValidationError("Give both a date and a time, or neither.") from None


class SettingsForm(forms.Form):
    title = NameField(max_length=120)
    instructions = forms.CharField(
        required=False,
        max_length=5000,
        help_text="Optional. Students read this before they start.",
        widget=forms.Textarea({"rows": 3}),
    )
    minutes = forms.IntegerField(
        label="Time limit in minutes",
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
        help_text="Leave it empty for no limit. A student's extra time is added to it.",
    )
    zone = forms.CharField(widget=forms.HiddenInput)
    opens_at = WallTimeField(
        label="Opens", required=False, help_text="If empty, as soon as it is published."
    )
    closes_at = WallTimeField(label="Closes", required=False, help_text="If empty, it stays open.")
    attempts_allowed = forms.IntegerField(
        label="Attempts for each student",
        required=False,
        min_value=1,
        max_value=MOST_ATTEMPTS,
        help_text="Each is on new numbers. Leave it empty for no limit.",
    )
    counting = forms.ChoiceField(
        label="With more than one attempt", choices=Counting, widget=forms.RadioSelect
    )
    shuffled = forms.BooleanField(label="Shuffle the questions for each student", required=False)
    gate_mode = forms.BooleanField(
        label="GATE mode",
        required=False,
        help_text="Each question is one MCQ, MSQ or NAT part, with plain decimals, a keypad and a "
        "calculator. A wrong MCQ always costs a third of its marks.",
    )
    scheme = forms.ChoiceField(label="Marking scheme", choices=Scheme, widget=forms.RadioSelect)
    show_scores = forms.ChoiceField(
        label="Scores appear",
        choices=Release,
        widget=forms.RadioSelect,
        help_text="A student sees their marks, and which answers were right.",
    )
    show_solutions = forms.ChoiceField(
        label="Solutions appear",
        choices=Release,
        widget=forms.RadioSelect,
        help_text="A student sees the keys and the worked solutions, and cannot unsee them.",
    )

    def __init__(self, quiz: Quiz, data: QueryDict | None, zone_name: str, now: datetime) -> None:
        """The times are shown in `zone_name`, and read in the zone that comes back with them."""
        self.quiz, self.now = quiz, now
        self.zone_in_use = wall_clock.zone_named(zone_name) or ZoneInfo("UTC")
        initial = {name: getattr(quiz, name) for name in self.base_fields if name != "zone"}
        for name in TIMES:
            initial[name] = initial[name] and wall_clock.wall_time(initial[name], self.zone_in_use)
        super().__init__(data, initial=initial)

    def clean(self) -> dict[str, Any]:
        settings = self.cleaned_data
        if zone := wall_clock.zone_named(settings.pop("zone", "")):
            self._place_times_in(zone)
            self._refuse_a_past_close()
        else:
            self.add_error(None, "Your time zone was not recognised. Check the times, now in UTC.")
        if not self.errors:
            proposed = copy(self.quiz)
            vars(proposed).update(settings)
            for finding in contradictions(proposed, self.now):
                self.add_error(finding.setting, finding.message)
        return settings

    def _place_times_in(self, zone: ZoneInfo) -> None:
        for name in TIMES:
            if wall := self.cleaned_data.get(name):
                stored = getattr(self.quiz, name)
                try:
                    self.cleaned_data[name] = wall_clock.instant_of(wall, zone, stored)
                except forms.ValidationError as error:
                    self.add_error(name, error)

    def _refuse_a_past_close(self) -> None:
        """A slip of the day or hour would shut students out, and might release the solutions."""
        closes_at = self.cleaned_data.get("closes_at")
        if closes_at and closes_at != self.quiz.closes_at and closes_at < self.now - ABOUT_NOW:
            self.add_error(
                "closes_at", "That time has passed. To close now, give the present time."
            )


class CourseChoice(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return obj.name


class DuplicateForm(forms.Form):
    def __init__(self, courses: QuerySet[Course], data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["course"] = CourseChoice(
            courses.order_by("name", "pk"), label="Copy into", empty_label=None
        )


class MonitorForm(SearchForm):
    show = forms.ChoiceField(
        choices=[
            ("", "Everyone"),
            ("not_started", "Not started"),
            ("working", "Working"),
            ("finished", "Finished"),
            ("late", "With late saves"),
        ],
        required=False,
    )


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=MOST_MINUTES, initial=10)


def first_error(form: forms.Form) -> str:
    """For a form too small to show its errors beside its fields."""
    field = next(field for field in form if field.errors)
    return f"{field.label}: {field.errors[0]}"
