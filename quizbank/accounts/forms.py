from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from quizbank.accounts.models import Role, User, canonical_email

EMAIL_TAKEN = (
    "There is already an account with this address. If the address is yours, sign in, or follow "
    "“Forgotten your password?” there, even if someone else made the account."
)


class EmailField(forms.EmailField):
    def __init__(self, label: str = "Email address", autocomplete: str = "username") -> None:
        widget = forms.EmailInput({"autocomplete": autocomplete})
        super().__init__(label=label, max_length=254, widget=widget)

    def to_python(self, value: Any) -> str:
        return canonical_email(super().to_python(value) or "")


class NameField(forms.CharField):
    """One line, with single spaces."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def own_name_field() -> NameField:
    return NameField(
        max_length=100,
        help_text="As it should appear in your courses.",
        widget=forms.TextInput({"autocomplete": "name"}),
    )


def password_field(label: str, *, new: bool) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=1000,
        help_text="At least 8 characters. A few unrelated words work well." if new else "",
        widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
    )


class SignUpForm(forms.Form):
    name = own_name_field()
    email = EmailField()
    password = password_field("Password", new=True)

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"], self._person())
        return self.cleaned_data["password"]

    def unsaved_user(self) -> User:
        user = self._person()
        user.set_password(self.cleaned_data["password"])
        return user

    def _person(self) -> User:
        typed = self.cleaned_data
        return User(name=typed.get("name", ""), email=typed.get("email", ""))


class SetupForm(SignUpForm):
    def clean_email(self) -> str:
        if User.objects.filter(email=self.cleaned_data["email"]).exists():
            raise forms.ValidationError(EMAIL_TAKEN)
        return self.cleaned_data["email"]


class SignInForm(AuthenticationForm):
    username = EmailField()
    password = password_field("Password", new=False)

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That address and password do not match an account. Check both.",
    }


class NameForm(forms.Form):
    name = own_name_field()


class AddressForm(forms.Form):
    email = EmailField()


class NewPasswordForm(forms.Form):
    password = password_field("New password", new=True)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"], self.user)
        return self.cleaned_data["password"]

    def save(self) -> User:
        self.user.set_password(self.cleaned_data["password"])
        self.user.reset_mailed_at = None
        self.user.save(update_fields=["password", "reset_mailed_at"])
        return self.user


class ChangePasswordForm(NewPasswordForm):
    current_password = password_field("Current password", new=False)

    field_order = ["current_password", "password"]

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not user.has_usable_password():
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError("That is not your current password.")


class QueryForm(forms.Form):
    """Filters that come in a page's address."""

    def chosen(self, name: str) -> str:
        """A field's value, or nothing if it is unreadable, in which case the page says why."""
        self.is_valid()
        return self.cleaned_data.get(name, "")


class SearchForm(QueryForm):
    """A search for people, to pass to `search.matching`."""

    q = forms.CharField(
        label="Name or address", required=False, max_length=254, widget=forms.SearchInput
    )


class PeopleSearchForm(SearchForm):
    role = forms.ChoiceField(choices=[("", "Everyone"), *Role.choices], required=False)
