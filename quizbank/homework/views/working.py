"""A student's page for one homework."""

from itertools import groupby

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from grading.mastery import standing
from quizbank.accounts.access import SignedInRequest
from quizbank.answers.mastery import learner_of
from quizbank.homework.series import HomeworkSeries


@require_GET
def work(request: SignedInRequest, homework_id: int) -> HttpResponse:
    series = HomeworkSeries.open(request.user, homework_id)
    if series is None:
        raise Http404
    assigned, learner = series.assigned, learner_of(request.user.pk)
    lines = []
    for task, grouped in groupby(series.places, assigned.sheet.task_at.__getitem__):
        places = list(grouped)
        to_do = [place for place in places if place not in series.done]
        line = {
            "task": task,
            "result": assigned.result_at(places),
            "out_of": task.count * task.marks,
        }
        line |= {
            "right": len(places) - len(to_do),
            "place": (to_do or places)[0],
            "is_done": not to_do,
        }
        if task.goal and task.topic:
            line["level"] = standing(learner, task.topic.slug, assigned.now.timestamp()).level
        lines.append(line)
    context = {"series": series, "homework": series.homework, "assigned": assigned, "lines": lines}
    return render(request, "homework/work.html", context | {"next": series.place_after(0)})
