"""The placement test and the offline set, which are both sat on the quizzes' paper."""

from random import SystemRandom

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from grading.mastery.placing import ROUNDS
from quizbank.accounts.access import SignedInRequest
from quizbank.quizzes import papers, starting
from quizbank.quizzes.self_made import NO_QUESTIONS, Recipe
from quizbank.quizzes.settling import settle_student
from quizbank.quizzes.views.self_made import start_practice
from quizbank.site.costs import Cost, cost
from quizbank.site.refusal import Refused
from quizbank.today.placement import PlacementTest
from quizbank.today.plan import StudyPlan
from quizbank.today.session import entry_for
from quizbank.today.views.home import goal_of

OFFLINE_LENGTH = 10


@cost(Cost.PAGE, post=Cost.SLOW)
def placement(request: SignedInRequest) -> HttpResponse:
    student, now = request.user, timezone.now()
    settle_student(student, now)
    test = PlacementTest(StudyPlan.of(student, goal_of(student), now))
    if request.method == "POST":
        return _go_on(request, test)
    weakest = test.belief.weakest() if test.is_finished else []
    context = {
        "test": test,
        "rounds": len(ROUNDS),
        "questions": sum(ROUNDS),
        "weakest": [test.plan.catalogue.topics[slug] for slug in weakest],
    }
    return render(request, "today/placement.html", context)


def _go_on(request: SignedInRequest, test: PlacementTest) -> HttpResponse:
    """To the next round, or after the last to a plan that starts from what the test found."""
    goal, now, rng = test.plan.goal, test.plan.now, SystemRandom()
    if test.is_finished:
        goal.start_with = test.belief.weakest()
        goal.save()
        return redirect("today:home")
    if (attempt := test.running) is None:
        try:
            recipe = test.next_round(rng)
            attempt = starting.start_practice(
                request.user, recipe.title, recipe.plan, None, now, rng
            )
        except Refused as refusal:
            messages.warning(request, str(refusal))
            return redirect("today:placement")
        if attempt.title == recipe.title:
            goal.placement.append(attempt.pk)
            goal.save()
        else:
            messages.info(request, "This practice quiz was under way. Submit it to be placed.")
    return redirect("quizzes:attempt", attempt.pk)


@cost(Cost.PAGE, post=Cost.SLOW)
def offline_set(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        running = starting.running_practice(request.user, timezone.now())
        context = {"length": OFFLINE_LENGTH, "running": running}
        return render(request, "today/offline_set.html", context)
    plan, rng = StudyPlan.of(request.user, goal_of(request.user), timezone.now()), SystemRandom()

    def recipe() -> Recipe:
        tasks, slots = plan.tasks_on(plan.today, OFFLINE_LENGTH), []
        taken = {task.template for task in tasks}
        for task in tasks:
            entry = entry_for(task, plan.learner, plan.catalogue, plan.now, rng, taken)
            taken.add(str(entry.template_id))
            slots.append(papers.Slot((entry.version_id,)))
        if not slots:
            raise Refused(NO_QUESTIONS)
        return Recipe("Offline set", papers.Plan(tuple(slots)), None)

    return start_practice(request, recipe)
