from dataclasses import fields
from typing import Any

from django import forms
from django.core import signing

from quizbank.accounts.forms import EmailField, NameField
from quizbank.courses.forms import RosterSearchForm
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.roster_forms import DetailsForm
from quizbank.rosters.reading import read_file, read_text
from quizbank.rosters.roster import (
    DETAILS,
    MOST_BYTES,
    MOST_MEGABYTES,
    MOST_ROWS,
    Choices,
    Roster,
    RosterRow,
    RowState,
)

PREVIEW_SECONDS = 24 * 3600


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"CSV, text or .xlsx, up to {MOST_MEGABYTES} MB and {MOST_ROWS:,} rows. "
        "Exports from Moodle, Canvas, Brightspace and Google work as they are.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    pasted = forms.CharField(
        label="Or paste a list",
        required=False,
        strip=False,
        help_text="Cells from a spreadsheet, or the recipients of an email.",
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()]
        if all(given):
            raise forms.ValidationError("Give a file or a pasted list, not both.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Choose a file, or paste a list.")

    def read(self) -> Roster:
        """The choices come from the preview, or from a question about an ambiguous roster."""
        chosen = {field.name: self.data.get(field.name, "") for field in fields(Choices)}
        if file := self.cleaned_data["file"]:
            return read_file(file.read(MOST_BYTES + 1), **chosen)
        return read_text(self.cleaned_data["pasted"], **chosen)


def sealed(roster: Roster, course: Course) -> str:
    """The preview carries its own people to the import, so the server keeps nothing meanwhile."""
    people = [[getattr(row, field) for field in DETAILS] for row in roster.having(RowState.NEW)]
    return signing.dumps(people, salt=f"roster of {course.pk}", compress=True)


def unsealed(seal: str, course: Course) -> list[RosterRow]:
    """Raises BadSignature."""
    people = signing.loads(seal, salt=f"roster of {course.pk}", max_age=PREVIEW_SECONDS)
    return [RosterRow(0, RowState.NEW, **dict(zip(DETAILS, each, strict=True))) for each in people]


class LineForm(DetailsForm):
    name = NameField(max_length=100, required=False)
    email = EmailField(autocomplete="off")

    field_order = ["name", "email", "roll_number", "section"]

    def __init__(self, line: RosterLine, *args: Any) -> None:
        super().__init__(line.course, *args, initial=vars(line).copy())
        self.line = line
        self.fields["email"].required = not line.lms_id

    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if email and self.course.roster_lines.filter(email=email).exclude(pk=self.line.pk).exists():
            raise forms.ValidationError("Another line has this address. Delete one of the two.")
        return email


class InvitationSearchForm(RosterSearchForm):
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All"),
            ("waiting", "Not joined"),
            ("unused", "Unused"),
            ("taken", "Taken"),
            ("other", "Taken with another address"),
            ("dead", "Expired or revoked"),
        ],
    )
