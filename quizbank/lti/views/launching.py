"""A launch, in three requests: the LMS's call, its token, and the browser's return with cookies."""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import urlencode
from django.views.decorators.http import require_GET

from quizbank.accounts import identities
from quizbank.accounts.models import User
from quizbank.accounts.views.identities import ask_to_join
from quizbank.accounts.views.signing_in import BACKEND
from quizbank.courses.roles import CourseRole
from quizbank.lti import launches, linking, targets
from quizbank.lti.claims import Message
from quizbank.lti.models import Launch
from quizbank.lti.views import choosing
from quizbank.lti.views.framing import is_framed, mark_browser, opened_by_an_lms, our_addresses
from quizbank.site.costs import Cost, cost
from quizbank.site.refusal import Refused


@opened_by_an_lms
def login(request: HttpRequest) -> HttpResponse:
    """A frame gets no cookies, so only choosing what to link, which needs none, stays in one."""
    asked = (request.POST or request.GET).dict()
    platform, ours = launches.platform_for(asked), our_addresses(request)
    if is_framed(request) and asked.get("target_link_uri") != ours["choose"]:
        return render(request, "lti/new_window.html", {"url": f"{request.path}?{urlencode(asked)}"})
    url, nonce = launches.begin(platform, asked, ours["launch"])
    return mark_browser(HttpResponseRedirect(url), nonce)


@cost(Cost.OUTSIDE)
@opened_by_an_lms
def launch(request: HttpRequest) -> HttpResponse:
    if "id_token" not in request.POST:
        raise Refused("The LMS sent no token. You may have been signed out of it.")
    state, token = request.POST.get("state", ""), request.POST["id_token"]
    try:
        accepted = launches.accept(state, token, timezone.now(), framed=is_framed(request))
    except Refused as refusal:
        raise Refused(f"The LMS's token was not accepted. {refusal}") from None
    if accepted.framed and Message.of(accepted).is_choosing:
        return choosing.next_step(request, accepted)
    return HttpResponseRedirect(reverse("lti:enter", args=[accepted.nonce]), status=303)


@require_GET
@opened_by_an_lms
def enter(request: HttpRequest, nonce: str) -> HttpResponse:
    now = timezone.now()
    found = launches.recent(now).filter(nonce=nonce).first()
    if found is None or found.user_id not in (None, request.user.pk):
        raise Refused("This launch has been used, or is over an hour old.")
    message = Message.of(found)
    if found.user_id is None:
        name, value = launches.cookie(nonce)
        if not constant_time_compare(request.COOKIES.get(name, ""), value):
            raise Refused(
                "This launch was begun in another browser, or your cookies are turned off."
            )
        user = identities.known_account(message.arrival, now)
        if user is None and identities.address_is_taken(message.arrival):
            return ask_to_join(message.arrival, request.path, may_sign_up=True)
        user = user or identities.new_account(message.arrival, now)
        if not Launch.objects.filter(pk=found.pk, user=None).update(user=user):
            raise Refused("This launch has been used.")
        if request.user != user:  # signing in again would outdate the forms in their other tabs
            auth.login(request, user, BACKEND)
    assert isinstance(request.user, User)
    return _go_to_target(request, found, message, request.user)


def _go_to_target(
    request: HttpRequest, found: Launch, message: Message, user: User
) -> HttpResponse:
    if not message.context_id:
        return redirect(settings.LOGIN_REDIRECT_URL)
    if message.is_choosing and not found.framed:
        return choosing.next_step(request, found)
    link = choosing.link_unasked(found, message, user)
    if link is None and message.role == CourseRole.INSTRUCTOR:
        return choosing.next_step(request, found)
    if link is None:
        messages.info(request, f"{message.title} is not ready: its instructor has yet to open it.")
        return redirect(settings.LOGIN_REDIRECT_URL)
    place = linking.admit(link, message, user, timezone.now())
    if path := targets.path_of(link.course, message.target, for_staff=place.is_staff):
        return redirect(path)
    messages.info(request, "What that link opens is not published, or is no longer in this course.")
    return redirect("courses:detail", link.course_id)
