from copy import copy
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from quizbank.accounts.forms import NameField
from quizbank.courses.date_forms import DatesForm
from quizbank.courses.forms import RosterSearchForm
from quizbank.courses.models import Course
from quizbank.quizzes.models import MOST_QUESTIONS, Counting, Quiz, Release, Scheme
from quizbank.quizzes.teaching.building import MOST_MARKS
from quizbank.quizzes.teaching.readiness import contradictions
from quizbank.site.forms import LongTextField
from quizbank.site.refusal import Refused

MOST_MINUTES = 7 * 24 * 60
MOST_ATTEMPTS = 100


class TitleForm(forms.Form):
    title = NameField(label="Title of a new quiz", max_length=120)
    preset = forms.ChoiceField(
        label="Kind",
        required=False,
        choices=[
            ("quiz", "Quiz: 30 minutes, scores at once"),
            ("exam", "Exam: 60 minutes, scores held back"),
        ],
    )


class ItemForm(forms.Form):
    count = forms.IntegerField(label="Questions", min_value=1, max_value=MOST_QUESTIONS)
    marks = forms.DecimalField(
        label="Marks", min_value=Decimal("0.01"), max_value=int(MOST_MARKS), decimal_places=2
    )
    part = forms.CharField(label="Part", required=False, max_length=100)

    def clean_marks(self) -> Fraction:
        return Fraction(self.cleaned_data["marks"])


class SettingsForm(DatesForm):
    title = NameField(max_length=120)
    instructions = LongTextField(
        required=False,
        max_length=5000,
        help_text="Optional. Students read this before they start.",
        rows=3,
    )
    minutes = forms.IntegerField(
        label="Time limit in minutes",
        required=False,
        min_value=1,
        max_value=MOST_MINUTES,
        help_text="Leave it empty for no limit. A student's extra time is added to it.",
    )
    open_book = forms.BooleanField(
        required=False,
        help_text="Students may use practice, notes and search on this site while they sit it. "
        "Otherwise a timed attempt pauses all of those for them.",
    )
    is_exam = forms.BooleanField(
        label="Exam",
        required=False,
        help_text="Monitor shows how often each student leaves the page. They are told so first.",
    )
    start_code = NameField(
        required=False,
        max_length=20,
        help_text="Optional. Say it in the room: nobody can start without it.",
    )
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

    def __init__(self, request: HttpRequest, quiz: Quiz, now: datetime) -> None:
        self.quiz = quiz
        initial = {name: getattr(quiz, name) for name in self.base_fields if name != "zone"}
        super().__init__(request, quiz.dates, now, **initial)

    def clean(self) -> dict[str, Any]:
        settings = super().clean()
        if not self.errors:
            proposed = copy(self.quiz)
            vars(proposed).update(settings)
            for finding in contradictions(proposed, self.now):
                self.add_error(finding.setting, finding.message)
        return settings


class DuplicateForm(forms.Form):
    def __init__(self, courses: QuerySet[Course], data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["course"] = forms.ModelChoiceField(
            courses.order_by("name", "pk"), label="Copy into", empty_label=None
        )


class MonitorForm(RosterSearchForm):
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


def cleaned(form: forms.Form) -> dict[str, Any]:
    """For a form too small to show its errors beside its fields: the first one is a refusal."""
    if field := next((field for field in form if field.errors), None):
        raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data
