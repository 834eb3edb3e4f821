from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.db import IntegrityError, transaction

from quizbank.accounts.environment import is_secure_url
from quizbank.accounts.forms import NameField
from quizbank.courses.forms import RosterSearchForm
from quizbank.lti.models import LONGEST_ID, LONGEST_URL, Platform
from quizbank.site.refusal import Refused

TAKEN = "An LMS with this issuer and client ID is registered already."


def _secure(url: str) -> None:
    if not is_secure_url(url):
        raise forms.ValidationError("This must start with https://, unless it is on this machine.")


def _address(label: str, max_length: int = LONGEST_URL, **more: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=max_length, validators=[_secure], **more)


class PlatformForm(forms.Form):
    name = NameField(max_length=100, required=False, help_text="As people know it, such as Moodle.")
    issuer = _address("Issuer, or platform ID", max_length=LONGEST_ID)
    client_id = forms.CharField(label="Client ID", max_length=LONGEST_ID)
    deployments = forms.CharField(
        label="Deployment IDs", max_length=5000, help_text="Put a space between two."
    )
    auth_url = _address("Authentication request URL")
    token_url = _address("Access token URL")
    keys_url = _address("Public keyset URL")
    services_url = _address(
        "Where its courses are (optional)",
        required=False,
        help_text="Only if that is another server, as with https://school.instructure.com.",
    )
    audience = _address(
        "Audience (optional)",
        required=False,
        help_text="Only if it names one, as Brightspace does.",
    )

    def __init__(self, data: Any, platform: Platform) -> None:
        initial = vars(platform) | {"deployments": " ".join(platform.deployments)}
        super().__init__(data, initial=initial)
        self.platform = platform

    def clean_deployments(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["deployments"].replace(",", " ").split()))

    def clean(self) -> None:
        same = {field: self.cleaned_data.get(field) for field in ("issuer", "client_id")}
        if Platform.objects.filter(**same).exclude(pk=self.platform.pk).exists():
            raise forms.ValidationError(TAKEN)

    def first_fault(self) -> str:
        name, errors = next(iter(self.errors.items()))
        return f"{self[name].label}: {errors[0]}" if name in self.fields else str(errors[0])

    def save(self) -> Platform:
        """Raises Refused."""
        from quizbank.lti import tokens

        tokens.make_key()
        platform = self.platform
        for field, value in self.cleaned_data.items():
            setattr(platform, field, value)
        platform.name = platform.name or urlsplit(platform.issuer).netloc[:100]
        try:
            with transaction.atomic():
                platform.save()
        except IntegrityError:
            raise Refused(TAKEN) from None
        return platform


class ScoreSearchForm(RosterSearchForm):
    show = forms.ChoiceField(choices=[("", "Everyone"), ("due", "Not arrived")], required=False)
