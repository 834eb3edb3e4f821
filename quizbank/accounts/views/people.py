"""A person's own account, and the administrator's list of everyone."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from quizbank.accounts import roles
from quizbank.accounts.access import SignedInRequest, require_administrator
from quizbank.accounts.forms import NameForm, PeopleSearchForm
from quizbank.accounts.models import Role, User
from quizbank.site.http import page_of, reporting_refusal

PAGE_SIZE = 50


def account(request: SignedInRequest) -> HttpResponse:
    form = NameForm(request.POST or None, initial={"name": request.user.name})
    if form.is_valid():
        User.objects.filter(pk=request.user.pk).update(name=form.cleaned_data["name"])
        messages.success(request, "Your name is saved.")
        return redirect("accounts:account")
    context = {
        "form": form,
        "identities": request.user.identities.order_by("pk"),
        "provider": settings.OIDC and settings.OIDC.name,
        "can_mail": settings.EMAIL_ENABLED,
    }
    return render(request, "accounts/account.html", context)


def people(request: SignedInRequest) -> HttpResponse:
    require_administrator(request.user)
    search = PeopleSearchForm(request.GET)
    found = User.objects.matching(search.chosen("q")).order_by(Lower("name"), "pk")
    if role := search.chosen("role"):
        found = found.filter(role=role)
    page = page_of(request, found, PAGE_SIZE)
    context = {"search": search, "page": page, "roles": Role.choices}
    return render(request, "accounts/people.html", context)


@require_POST
def set_role(request: SignedInRequest, user_id: int) -> HttpResponse:
    require_administrator(request.user)
    person = get_object_or_404(User, pk=user_id)
    if request.POST.get("role") not in Role.values:
        raise BadRequest("There is no such role.")
    with reporting_refusal(request):
        roles.set_role(person, Role(request.POST["role"]))
        messages.success(request, f"The role of {person.name} is now {person.role}.")
    if person == request.user and not person.is_administrator:
        return redirect("accounts:account")
    return redirect(reverse("accounts:people", query=request.GET))
