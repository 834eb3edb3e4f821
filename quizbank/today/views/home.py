"""Today, the goal and the plan."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from grading.mastery import standing
from grading.mastery.outlook import EVIDENCE_NEEDED
from grading.mastery.planning import MINUTES_A_QUESTION, Work
from quizbank.accounts.access import SignedInRequest
from quizbank.accounts.models import User
from quizbank.courses.models import Course
from quizbank.quizzes.settling import settle_student
from quizbank.today.forecast import forecast_of
from quizbank.today.forms import GoalForm, zone_or
from quizbank.today.models import Aim, Goal
from quizbank.today.plan import StudyPlan
from quizbank.today.session import Session
from quizbank.today.summary import gains_since, lines_of, week_of, work_due

CHEAPEST_SHOWN = 3
GAINS_SHOWN = 5


def goal_of(student: User) -> Goal:
    """Until they have one, the goal that they would get by skipping, unsaved."""
    if goal := Goal.objects.filter(student=student).first():
        return goal
    return Goal(student=student, aim=Aim.COURSE if _is_in_a_course(student) else Aim.GATE)


def _is_in_a_course(student: User) -> bool:
    return Course.objects.taken_by(student).exists()


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    student, now = request.user, timezone.now()
    settle_student(student, now)
    goal = goal_of(student)
    context: dict[str, Any] = {"due": work_due(student, now)}
    if goal._state.adding:
        form = GoalForm(None, goal, in_a_course=_is_in_a_course(student))
        return render(request, "today/goal.html", context | {"form": form, "first": True})
    plan = StudyPlan.of(student, goal, now)
    session, week = Session.on(student, plan), week_of(plan)
    forecast = forecast_of(plan.learner, plan)
    left = session.length - len(session.done)
    context |= {
        "plan": plan,
        "session": session,
        "lines": lines_of(session.tasks, plan.catalogue, session.done),
        "left": left,
        "minutes": left * MINUTES_A_QUESTION,
        "share_done": round(100 * len(session.done) / max(session.length, 1)),
        "week": week,
        "days_practised": sum(practised for _, practised in week),
        "forecast": forecast,
        "evidence_needed": EVIDENCE_NEEDED,
        "cheapest": _shown(plan, _cheapest(plan)),
    }
    if session.is_finished and session.before:
        earlier = forecast_of(session.before, plan)
        gains = gains_since(session.before, plan)
        context |= {
            "gains": gains[:GAINS_SHOWN],
            "more_gains": len(gains[GAINS_SHOWN:]),
            "marks_gained": round(forecast.marks - earlier.marks, 1) if forecast and earlier else 0,
            "tomorrow": lines_of(plan.tasks_on(plan.today + timedelta(days=1)), plan.catalogue),
        }
    return render(request, "today/home.html", context)


def _cheapest(plan: StudyPlan) -> list[Work]:
    return sorted(plan.work, key=lambda work: -work.worth)[:CHEAPEST_SHOWN]


def _shown(plan: StudyPlan, work: list[Work]) -> list[dict[str, Any]]:
    return [
        {
            "topic": plan.catalogue.topics[each.topic],
            "standing": standing(plan.learner, each.topic, plan.now.timestamp()),
            "weight": plan.weights[each.topic],
            "marks": each.marks,
            "minutes": 5 * round(each.questions * MINUTES_A_QUESTION / 5) or 5,
            "taught_from": plan.schedule.get(each.topic),
        }
        for each in work
    ]


def goal(request: SignedInRequest) -> HttpResponse:
    goal = goal_of(request.user)
    first = goal._state.adding
    if "skip" in request.POST:
        goal.time_zone = zone_or(request.POST.get("time_zone", ""), goal.time_zone)
        goal.save()
        return redirect("today:home")
    data = request.POST if request.method == "POST" else None
    form = GoalForm(data, goal, in_a_course=_is_in_a_course(request.user))
    if not form.is_valid():
        return render(request, "today/goal.html", {"form": form, "first": first})
    form.save()
    return redirect("today:placement" if first else "today:plan")


@require_GET
def plan(request: SignedInRequest) -> HttpResponse:
    plan = StudyPlan.of(request.user, goal_of(request.user), timezone.now())
    context = {
        "plan": plan,
        "fitted": _shown(plan, plan.fitted),
        "left_out": _shown(plan, plan.left_out),
        "mastered": len(plan.weights) - len(plan.work),
    }
    return render(request, "today/plan.html", context)
