from django import forms
from django.core import signing
from django.http import QueryDict

from quizbank.accounts.forms import SearchForm
from quizbank.courses.models import Course
from quizbank.rosters.reading import read_file, read_text
from quizbank.rosters.roster import MOST_BYTES, MOST_MEGABYTES, MOST_ROWS, Roster

PREVIEW_SECONDS = 24 * 3600


class RosterForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"CSV, text or .xlsx, up to {MOST_MEGABYTES} MB and {MOST_ROWS:,} rows. "
        "Exports from Moodle, Canvas and Google work as they are.",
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
        """The sheet and the column are asked for only when the roster is ambiguous."""
        sheet, column = self.data.get("sheet", ""), self.data.get("column", "")
        if file := self.cleaned_data["file"]:
            return read_file(file.read(MOST_BYTES + 1), sheet=sheet, column=column)
        return read_text(self.cleaned_data["pasted"], column=column)


def sealed(field: str, pairs: list[tuple[str, str]], course: Course) -> str:
    """The preview carries its own people to the import, so the server keeps nothing meanwhile."""
    return signing.dumps(pairs, salt=f"roster {field} {course.pk}", compress=True)


def unsealed(field: str, form: QueryDict, course: Course) -> list[tuple[str, str]]:
    """The pairs in every seal that was sent as `field`. Raises BadSignature."""
    salt = f"roster {field} {course.pk}"
    return [
        (email, text)
        for seal in form.getlist(field)
        for email, text in signing.loads(seal, salt=salt, max_age=PREVIEW_SECONDS)
    ]


class InvitationSearchForm(SearchForm):
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "All"),
            ("unused", "Unused"),
            ("taken", "Taken"),
            ("other", "Taken with another address"),
            ("dead", "Expired or revoked"),
        ],
    )
