"""Setting homework: the course's list, a new one, and its tasks and settings."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from quizbank.accounts.access import SignedInRequest
from quizbank.bank.catalogue import catalogue_of_course
from quizbank.courses.access import on_post, taught_course
from quizbank.courses.roles import Can
from quizbank.homework import editing
from quizbank.homework.forms import ADD_FORMS, AddForm, AmountsForm, NewHomeworkForm, SettingsForm
from quizbank.homework.models import Homework
from quizbank.homework.scoring import worksheet_of
from quizbank.homework.summaries import newest_first, stage_of, summarise
from quizbank.homework.views.access import taught_homework
from quizbank.site.forms import refusal_on
from quizbank.site.http import page_of, reporting_refusal, whole_number

PAGE_SIZE = 25
PUBLISHED = "The homework is published."


@require_GET
def course_homework(request: SignedInRequest, course_id: int) -> HttpResponse:
    course = taught_course(request.user, course_id, Can.VIEW)
    page = page_of(request, newest_first(course), PAGE_SIZE)
    summaries = summarise(page, timezone.now())
    context = {"course": course, "tab": "homework", "page": page, "summaries": summaries}
    return render(request, "homework/list.html", context)


def new(request: SignedInRequest, course_id: int) -> HttpResponse:
    course, now = taught_course(request.user, course_id), timezone.now()
    form = NewHomeworkForm(request, course, now)
    if form.is_valid():
        with refusal_on(form):
            with transaction.atomic():
                homework = editing.create(course, **form.cleaned_data)
                if "publish" in request.POST:
                    editing.publish(homework, now)
                    messages.success(request, PUBLISHED)
            return redirect("homework:tasks", homework.pk)
    return render(request, "homework/new.html", {"course": course, "tab": "homework", "form": form})


def tasks(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id, on_post(request, Can.EDIT))
    lines = _amounts(homework, request.POST)
    sent = [line for line in lines if line.is_bound]
    if not sent or not all(line.is_valid() for line in sent):
        return _tasks_page(request, homework, lines)
    with reporting_refusal(request):
        earlier, remove = (whole_number(request.POST.get(name)) for name in ("earlier", "remove"))
        changes = {line.task.pk: line.cleaned_data for line in sent}
        editing.rearrange(homework, changes, earlier=earlier, remove=remove)
        messages.success(request, "The homework is saved.")
    return redirect("homework:tasks", homework.pk)


@require_POST
def add(request: SignedInRequest, homework_id: int, kind: str) -> HttpResponse:
    homework = taught_homework(request.user, homework_id)
    if kind not in ADD_FORMS:
        raise Http404
    form = ADD_FORMS[kind](catalogue_of_course(homework.course_id), request.POST)
    if not form.is_valid():
        return _tasks_page(request, homework, _amounts(homework, None), form)
    with reporting_refusal(request):
        task = form.task()
        editing.add(homework, task)
        messages.success(request, f"Added “{task.title}”.")
    return redirect("homework:tasks", homework.pk)


def settings(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id)
    form = SettingsForm.of(request, homework, timezone.now())
    if form.is_valid():
        with refusal_on(form):
            editing.configure(homework, form.cleaned_data)
            messages.success(request, "The settings are saved.")
            return redirect("homework:tasks", homework.pk)
    context = {"homework": homework, "tab": "settings", "form": form}
    return render(request, "homework/settings.html", context)


@require_POST
def publish(request: SignedInRequest, homework_id: int) -> HttpResponse:
    with reporting_refusal(request):
        editing.publish(taught_homework(request.user, homework_id), timezone.now())
        messages.success(request, PUBLISHED)
    return redirect("homework:tasks", homework_id)


@require_POST
def unpublish(request: SignedInRequest, homework_id: int) -> HttpResponse:
    Homework.objects.filter(pk=taught_homework(request.user, homework_id).pk).update(
        published=False
    )
    messages.success(request, "The homework is a draft again. What students earned is kept.")
    return redirect("homework:tasks", homework_id)


@require_POST
def delete(request: SignedInRequest, homework_id: int) -> HttpResponse:
    homework = taught_homework(request.user, homework_id)
    with reporting_refusal(request):
        editing.delete(homework)
        messages.success(request, f"“{homework.title}” is deleted.")
        return redirect("homework:list", homework.course_id)
    return redirect("homework:tasks", homework_id)


def _amounts(homework: Homework, data: QueryDict | None) -> list[AmountsForm]:
    return [AmountsForm(task, data) for task in worksheet_of(homework).tasks]


def _tasks_page(
    request: SignedInRequest,
    homework: Homework,
    lines: list[AmountsForm],
    sent: AddForm | None = None,
) -> HttpResponse:
    catalogue, sheet = catalogue_of_course(homework.course_id), worksheet_of(homework)
    adding = {kind: form(catalogue) for kind, form in ADD_FORMS.items()}
    context = {
        "homework": homework,
        "tab": "tasks",
        "sheet": sheet,
        "stage": stage_of(homework, timezone.now()),
        "faults": editing.faults_of(homework, sheet.tasks),
        "started": editing.has_been_started(homework),
        "lines": lines,
        "adding": (adding | {sent.kind: sent} if sent else adding).values(),
    }
    return render(request, "homework/tasks.html", context)
