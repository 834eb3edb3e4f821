"""An instructor chooses the course to link, and what to place in the LMS.

These pages usually stand in the LMS's frame, with no cookies, so a ticket says who is asking.
"""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from quizbank.accounts import identities
from quizbank.accounts.environment import is_secure_url
from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.courses.roles import Can, CourseRole
from quizbank.lti import claims, launches, linking, targets
from quizbank.lti.claims import Message
from quizbank.lti.models import CourseLink, Launch
from quizbank.lti.targets import Target
from quizbank.lti.views.framing import mark_browser, opened_by_an_lms, our_addresses
from quizbank.site.addresses import absolute_url
from quizbank.site.http import whole_number
from quizbank.site.refusal import Refused


@opened_by_an_lms
def choose(request: HttpRequest) -> HttpResponse:
    launch = launches.with_ticket(request.POST.get("ticket", ""), timezone.now())
    if "open" not in request.POST:
        return next_step(request, launch)
    # From any other page, this would sign a visitor in as whoever owns the ticket.
    if request.headers.get("Origin") != absolute_url(request, "/")[:-1]:
        raise Refused("That form was not sent from one of this site's pages.")
    return mark_browser(redirect("lti:enter", launch.nonce), launch.nonce)


def link_unasked(launch: Launch, message: Message, user: User) -> CourseLink | None:
    """The course's link. An instructor who has no course that they might mean gets a new one."""
    link = linking.link_of(launch.platform, message)
    if link is None and message.role == CourseRole.INSTRUCTOR and not linking.linkable(user):
        return linking.make_link(launch.platform, message, user, None, timezone.now())
    return link


def next_step(request: HttpRequest, launch: Launch) -> HttpResponse:
    message, now = Message.of(launch), timezone.now()
    if message.role != CourseRole.INSTRUCTOR or not message.context_id:
        raise Refused("Only an instructor of one of the LMS's courses can choose this.")
    context = {"ticket": launches.ticket(launch), "message": message, "framed": launch.framed}
    user = identities.known_account(message.arrival, now)
    if user is None and (launch.user_id or identities.address_is_taken(message.arrival)):
        return render(request, "lti/join_first.html", context)
    user = user or identities.new_account(message.arrival, now)

    link = link_unasked(launch, message, user)
    if link is None:
        asked, courses = request.POST.get("course"), linking.linkable(user)
        course = courses.filter(pk=whole_number(asked)).first()
        if course is None and asked != "new":
            return render(request, "lti/which_course.html", context | {"courses": courses})
        link = linking.make_link(launch.platform, message, user, course, now)
    if not message.is_choosing:
        return redirect("lti:enter", launch.nonce)
    linking.admit(link, message, user, now)
    user.refresh_from_db()
    if not Course.objects.allowing(user, Can.EDIT).filter(pk=link.course_id).exists():
        raise Refused(f"{link.course.name} is archived, or you are not one of its instructors.")

    offered, ticked = targets.on_offer(link.course, now), request.POST.getlist("target")
    several = message.choosing.get("accept_multiple") in (True, "true")
    if chosen := [each for group in offered.values() for each in group if each.key in ticked]:
        return _back_to_the_lms(request, launch, message, chosen if several else chosen[:1])
    context |= {"course": link.course, "offered": offered, "several": several}
    return render(request, "lti/choose.html", context | {"none_ticked": "add" in request.POST})


def _back_to_the_lms(
    request: HttpRequest, launch: Launch, message: Message, chosen: list[Target]
) -> HttpResponse:
    from quizbank.lti import tokens

    url = claims.exact(message.choosing.get("deep_link_return_url"), 10_000)
    if not is_secure_url(url):
        raise Refused("The LMS gave no https address to return to.")
    launch_url = our_addresses(request)["launch"]
    items = [each.content_item(launch_url, for_moodle=message.from_moodle) for each in chosen]
    answer = {
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "nonce": secrets.token_hex(16),
        claims.LTI + "message_type": "LtiDeepLinkingResponse",
        claims.LTI + "version": claims.VERSION,
        claims.LTI + "deployment_id": message.deployment,
        claims.DEEP_LINKING + "content_items": items,
    }
    if "data" in message.choosing:
        answer[claims.DEEP_LINKING + "data"] = message.choosing["data"]
    context = {"url": url, "token": tokens.signed(answer), "lms": launch.platform.name}
    return render(request, "lti/returning.html", context)
