from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from quizbank.courses.wall_clock import zone_named
from quizbank.site.forms import DayField, offer
from quizbank.today.models import Aim, Goal

MINUTES = (10, 15, 30, 60, 120)
FURTHEST_EXAM = timedelta(days=3653)


class GoalForm(forms.ModelForm):
    aim = forms.ChoiceField(label="What are you preparing for?", widget=forms.RadioSelect)
    exam_on = DayField(
        label="When is the exam?", help_text="Leave it empty if there is none.", required=False
    )
    minutes = forms.TypedChoiceField(
        label="How many minutes do you have each day?",
        choices=[(each, each) for each in MINUTES],
        coerce=int,
        widget=forms.RadioSelect,
    )
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)  # a script fills it

    class Meta:
        model = Goal
        fields = ["aim", "exam_on", "minutes", "time_zone"]

    def __init__(self, data: Any, goal: Goal, *, in_a_course: bool) -> None:
        super().__init__(data, instance=goal)
        has_course = in_a_course or goal.aim == Aim.COURSE
        offer(self, aim=[each for each in Aim.choices if has_course or each[0] != Aim.COURSE])

    def clean_exam_on(self) -> date | None:
        day, today = self.cleaned_data["exam_on"], self.instance.date_at(timezone.now())
        if day and "exam_on" in self.changed_data and day < today:
            raise forms.ValidationError("That day has passed. Choose a later one, or none.")
        if day and day > today + FURTHEST_EXAM:
            raise forms.ValidationError("That is more than ten years away. Check the year.")
        return day

    def clean_time_zone(self) -> str:
        return zone_or(self.cleaned_data["time_zone"], self.instance.time_zone)


def zone_or(name: str, otherwise: str) -> str:
    return name if zone_named(name) else otherwise
