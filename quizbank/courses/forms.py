import re
from fractions import Fraction

from django import forms
from django.http import QueryDict

from quizbank.accounts.forms import EmailField, NameField, QueryForm, SearchForm
from quizbank.courses.models import Course
from quizbank.courses.roles import CourseRole
from quizbank.courses.roster import sections

LARGEST_TIME_FACTOR = 5
DECIMAL_OR_FRACTION = re.compile(r"[0-9]{1,3}(\.[0-9]{1,2}|/[1-9][0-9]{0,2})?")


class CourseForm(forms.Form):
    name = NameField(label="Course name", max_length=120)


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Course code",
        max_length=300,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class StaffForm(forms.Form):
    email = EmailField(label="Add someone by email address", autocomplete="off")
    role = forms.TypedChoiceField(
        label="As",
        choices=[
            (each.value, each.label) for each in (CourseRole.ASSISTANT, CourseRole.INSTRUCTOR)
        ],
        required=False,
        empty_value=CourseRole.INSTRUCTOR,
    )


class SectionForm(QueryForm):
    """A filter for any list of students. It has no field in a course without sections."""

    def __init__(self, course: Course, query: QueryDict) -> None:
        super().__init__(query)
        self.sections = sections(course)
        if self.sections:
            choices = [("", "All sections"), *((each, each) for each in self.sections)]
            self.fields["section"] = forms.ChoiceField(choices=choices, required=False)


class RosterSearchForm(SectionForm, SearchForm):
    def __init__(self, course: Course, query: QueryDict) -> None:
        super().__init__(course, query)
        self.fields["q"].label = "Name, address or roll number"


class StudentSearchForm(RosterSearchForm):
    show = forms.ChoiceField(
        choices=[("", "In the course"), ("extra", "With extra time"), ("gone", "Removed or left")],
        required=False,
    )


class ExtraTimeForm(forms.Form):
    time_factor = forms.CharField(
        max_length=20,
        help_text="Every time limit is multiplied by this: 1 for no extra time, 1.5 for half as "
        "much again, or 4/3 for GATE's compensatory time.",
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_time_factor(self) -> Fraction:
        typed = re.sub(r"\s*/\s*", "/", self.cleaned_data["time_factor"])
        if not DECIMAL_OR_FRACTION.fullmatch(typed):
            raise forms.ValidationError(
                "Type a number with at most two decimals, such as 1.25, or a fraction such as 4/3."
            )
        factor = Fraction(typed)
        if not 1 <= factor <= LARGEST_TIME_FACTOR:
            raise forms.ValidationError(
                f"The factor must be from 1 to {LARGEST_TIME_FACTOR}. For 25% more time, type 1.25."
            )
        return factor
