from typing import Any

from django import forms

from quizbank.accounts.forms import password_field
from quizbank.accounts.models import User


class DeleteAccountForm(forms.Form):
    close_courses = forms.BooleanField(label="Close the courses that only I teach")
    understood = forms.BooleanField(label="I understand that this cannot be undone")
    password = password_field("Your password", new=False)

    def __init__(self, user: User, *args: Any, has_courses_to_close: bool) -> None:
        super().__init__(*args)
        self.user = user
        if not has_courses_to_close:
            del self.fields["close_courses"]
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
