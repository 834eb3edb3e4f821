"""The administrator's pages for registering an LMS, and the two addresses that an LMS reads."""

import secrets
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest, require_administrator
from quizbank.accounts.models import User
from quizbank.lti import linking
from quizbank.lti.forms import PlatformForm
from quizbank.lti.models import Platform, ToolKey
from quizbank.lti.views.framing import opened_by_an_lms, our_addresses
from quizbank.site.addresses import absolute_url
from quizbank.site.costs import Cost, cost
from quizbank.site.forms import refusal_on
from quizbank.site.refusal import Refused

INVITATION_LASTS = timedelta(hours=2)
_SALT = "lti registration"


def invitation_path(administrator: User) -> str:
    signed = signing.dumps([administrator.pk, secrets.token_hex(8)], salt=_SALT)
    return reverse("lti:register", args=[signed.replace(":", ".")])


def platform_list(request: SignedInRequest) -> HttpResponse:
    require_administrator(request.user)
    form = PlatformForm(request.POST or None, Platform())
    if _saved(request, form):
        return redirect("lti:platforms")
    context = {
        "platforms": Platform.objects.annotate(courses=Count("links")).order_by("pk"),
        "invitation": absolute_url(request, invitation_path(request.user)),
        "ours": our_addresses(request),
        "form": form,
    }
    return render(request, "lti/platforms.html", context)


def edit(request: SignedInRequest, platform_id: int) -> HttpResponse:
    require_administrator(request.user)
    form = PlatformForm(request.POST or None, get_object_or_404(Platform, pk=platform_id))
    if _saved(request, form):
        return redirect("lti:platforms")
    return render(request, "lti/platform.html", {"form": form, "platform": form.platform})


@require_POST
def remove(request: SignedInRequest, platform_id: int) -> HttpResponse:
    require_administrator(request.user)
    platform = get_object_or_404(Platform, pk=platform_id)
    with transaction.atomic():
        for link in platform.links.all():
            linking.unlink(link)
        platform.delete()
    messages.success(request, f"{platform.name} is removed. Its courses and accounts are kept.")
    return redirect("lti:platforms")


def _saved(request: HttpRequest, form: PlatformForm) -> bool:
    if not form.is_valid():
        return False
    with refusal_on(form):
        messages.success(request, f"{form.save().name} is registered.")
    return not form.errors


@cost(Cost.SLOW)
@require_GET
@opened_by_an_lms
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The address is the administrator's say-so, so nothing is fetched before it is checked."""
    try:
        by, once = signing.loads(token.replace(".", ":"), salt=_SALT, max_age=INVITATION_LASTS)
    except signing.BadSignature:
        raise Refused("This address is mistyped, or over two hours old.") from None
    is_used = Platform.objects.filter(registered_with=once).exists()
    if is_used or not User.objects.administrators().filter(pk=by).exists():
        raise Refused("This address has been used, or its maker is no longer an administrator.")
    if "openid_configuration" not in request.GET:
        raise Refused("This address is for pasting into your LMS, which then opens it.")
    from quizbank.lti import registering

    url, permit = request.GET["openid_configuration"], request.GET.get("registration_token", "")
    platform = registering.register(url, permit, our_addresses(request), once)
    return render(request, "lti/registered.html", {"platform": platform})


@login_not_required
@require_GET
def keys(request: HttpRequest) -> HttpResponse:
    stored = ToolKey.objects.first()
    if stored is None:
        return JsonResponse({"keys": []})
    from quizbank.lti import tokens

    return JsonResponse({"keys": [tokens.public_key(stored)]})
