from datetime import datetime

from django import forms
from django.http import QueryDict

from quizbank.courses import roster
from quizbank.courses.models import Course
from quizbank.exports import lms_grades
from quizbank.gradebook.assignments import assignments_of, key_of
from quizbank.gradebook.record import listed_on_record
from quizbank.site.forms import offer
from quizbank.site.spreadsheets.table import Spreadsheet


class LmsGradesForm(forms.Form):
    assignments = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, required=False, help_text="Tick none to take them all."
    )
    target = forms.ChoiceField(
        label="For",
        initial="canvas",
        widget=forms.RadioSelect,
        choices=[
            ("canvas", "Canvas, by roll number or address"),
            ("moodle", "Moodle, by email address"),
            ("moodle-id", "Moodle, by ID number (the roll number)"),
        ],
    )
    section = forms.ChoiceField(required=False)
    in_percent = forms.BooleanField(
        label="Give each score out of 100",
        required=False,
        help_text="A grade item that Moodle makes from a file is out of 100.",
    )
    unreleased = forms.BooleanField(
        label="Also give scores that are not released",
        required=False,
        help_text="Students will see them in the LMS, unless you hide its column.",
    )
    unconfirmed = forms.BooleanField(
        label="Also use addresses that are not confirmed",
        required=False,
        help_text="Anyone can sign up with any address, so check these students first.",
    )

    def __init__(self, course: Course, data: QueryDict | None, section: str) -> None:
        self.course = course
        self.offered = {key_of(each): each for each in assignments_of(course)}
        super().__init__(data, initial={"section": section})
        sections = roster.sections(course)
        offer(
            self,
            assignments=[(key, each.title) for key, each in self.offered.items()],
            section=[("", "All sections"), *((each, each) for each in sections)],
        )
        if not sections:
            del self.fields["section"]
        self.students = listed_on_record(course)
        self.unproved = [
            each
            for each in self.students
            if not each.known_email or each.known_roll_number != each.roll_number
        ]
        self.unnumbered = [each for each in self.students if not each.roll_number]
        if not self.unproved:
            del self.fields["unconfirmed"]

    def table(self, now: datetime) -> Spreadsheet:
        chosen = self.cleaned_data
        ticked = chosen["assignments"] or self.offered
        grades = lms_grades.Grades.of(
            self.course,
            [each for key, each in self.offered.items() if key in ticked],
            now,
            section=chosen.get("section", ""),
            in_percent=chosen["in_percent"],
            unconfirmed=chosen.get("unconfirmed", False),
            unreleased=chosen["unreleased"],
        )
        if chosen["target"] == "canvas":
            return lms_grades.canvas(grades)
        return lms_grades.moodle(grades, by_roll_number=chosen["target"] == "moodle-id")
