from typing import Any

from django import forms

from quizbank.accounts.forms import NameField
from quizbank.courses import roster
from quizbank.courses.models import Course
from quizbank.courses.models.roster import LONGEST_ROLL_NUMBER, LONGEST_SECTION


class SetSectionForm(forms.Form):
    """Its page includes courses/section_list.html, from which the browser suggests."""

    section = NameField(
        required=False,
        max_length=LONGEST_SECTION,
        widget=forms.TextInput({"list": "sections", "autocomplete": "off"}),
    )

    def __init__(self, course: Course, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.course = course
        self.sections = roster.sections(course)

    def clean_section(self) -> str:
        typed = self.cleaned_data["section"]
        return next((each for each in self.sections if each.casefold() == typed.casefold()), typed)


class DetailsForm(SetSectionForm):
    roll_number = NameField(
        required=False,
        max_length=LONGEST_ROLL_NUMBER,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    field_order = ["roll_number", "section"]
