"""The page to which any list of students leads: see templates/courses/write_to.html."""

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.forms import NameField
from quizbank.courses import writing
from quizbank.courses.access import taught_course
from quizbank.courses.roles import Can
from quizbank.site.forms import LongTextField
from quizbank.site.http import whole_number
from quizbank.site.throttle import RateLimit

MOST_RECIPIENTS = 20_000
RECENT = 5

_sendings = RateLimit(per_minute=5)


class ClassMailForm(forms.Form):
    subject = NameField(max_length=150)
    body = LongTextField(label="Message", max_length=5000, rows=8)


@require_POST
def write(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.ASSIST)
    ids = {
        name: [
            whole_number(each) for each in request.POST.get(name, "").split(",")[:MOST_RECIPIENTS]
        ]
        for name in ("students", "lines")
    }
    to = writing.recipients(course, **ids)
    form = ClassMailForm(request.POST if "subject" in request.POST else None)
    if to and settings.EMAIL_ENABLED and form.is_valid():
        if _sendings.allows(request.user.pk):
            mail = writing.send(course, request.user, to, **form.cleaned_data, now=timezone.now())
            return redirect("courses:class-mail", course.pk, mail.pk)
        form.add_error(None, "You have sent many messages. Send this one again in a minute.")
    context = {
        "course": course,
        "tab": "students",
        "to": to,
        "ids": ids,
        "form": form,
        "can_mail": settings.EMAIL_ENABLED,
        "recent": course.class_mail.order_by("-pk")[:RECENT],
    }
    return render(request, "courses/write.html", context)


@require_GET
def class_mail(request: SignedInRequest, course_id: int, mail_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    mail = get_object_or_404(course.class_mail, pk=mail_id)
    states, problems = writing.delivery_of(mail)
    context = {"course": course, "tab": "students", "mail": mail, "problems": sorted(problems)}
    return render(request, "courses/class_mail.html", context | {"states": dict(states)})
