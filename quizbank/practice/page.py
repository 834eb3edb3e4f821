"""What the question page shows. A key reaches it only once the question is finished."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.http import QueryDict

from grading.mastery import Reason, standing
from quizbank import engine
from quizbank.answers.display import PartView, Verdict
from quizbank.answers.mastery import Change, learner_of
from quizbank.answers.models import Status
from quizbank.answers.worth import RIGHT
from quizbank.bank.catalogue import catalogue_for
from quizbank.practice.progress import PartProgress, tries_allowed
from quizbank.practice.question import Question
from quizbank.practice.series import Series
from quizbank.practice.steps import is_about_a_step, next_to_walk, walks_of


def question_context(
    question: Question,
    now: datetime,
    *,
    form: QueryDict,
    typed: Mapping[str, str],
    checked: bool = False,
    change: Change | None = None,
    series: Series | None = None,
) -> dict[str, Any]:
    """`typed` is what the boxes hold, and `checked` says that the student has just sent it."""
    served, variant = question.served, question.variant
    topic = served.published.topic
    entry = catalogue_for(None).entries.get(served.published.template_id)
    views = _part_views(question, {} if served.finished else typed, checked)
    context: dict[str, Any] = {
        "served": served,
        "variant": variant,
        "topic": topic,
        "series": series,
        "template_id": served.published.template_id,
        "reason": Reason(served.reason).sentence if served.reason else "",
        "views": views,
        "steps": {},
        "to_walk": "",
        "asked_for_hint": "hint" in form,
        "asked_for_solution": "solution" in form,
        "missed": served.finished and not _went_well(question),
        "built_in": entry is not None and entry.built_in,
        "hints": question.hints,
        "more_hints": served.hints_taken < variant.template.hint_count,
        "checked": checked,
        "keep_as": _keep_as(question),
        "nothing_sent": checked and not served.finished and not any(typed.values()),
        "standing": None,
        "moved": 0,
    }
    if variant.template.step_count:
        context |= _steps(question, form, views)
    if change or served.finished:
        learner = change.after if change else learner_of(served.student_id)
        context["standing"] = after = standing(learner, topic.slug, now.timestamp())
        if change:
            before = standing(change.before, topic.slug, now.timestamp())
            context["moved"] = after.score - before.score
        context["uncounted"] = not any(answer.step for answer in question.answers)
    return context


def _went_well(question: Question) -> bool:
    answers = question.answers
    return len(answers) == len(question.variant.parts) and all(a.status in RIGHT for a in answers)


def _steps(question: Question, form: QueryDict, views: list[PartView]) -> dict[str, Any]:
    """Steps are offered after a hint, and never shown before they have counted as help."""
    served, variant = question.served, question.variant
    walks = walks_of(variant, form, question.step_tries) if served.hints_taken else []
    is_stuck = served.hints_taken or question.answers or not variant.template.hint_count
    open_parts = [view.part for view in views if not view.locked]
    if is_about_a_step(form) and any(walk.current for walk in walks):
        views = [replace(view, focused=False) for view in views]
    return {
        "views": views,
        "steps": {walk.part_name: walk.html(form, finished=served.finished) for walk in walks},
        "to_walk": next_to_walk(open_parts, walks) if is_stuck else "",
    }


def _keep_as(question: Question) -> str:
    """The browser's name for unchecked text. It has the time, since a restored site reuses ids."""
    served, tries = (
        question.served,
        len(question.answers) + sum(map(len, question.step_tries.values())),
    )
    return f"{served.student_id}:{served.pk}:{served.served_at:%j%H%M%S}:{tries}"


def _part_views(question: Question, typed: Mapping[str, str], checked: bool) -> list[PartView]:
    finished = question.served.finished
    progress = question.progress
    boxes = question.boxes(typed)
    verdicts: list[Verdict | None] = [None] * len(progress)
    if any(boxes.values()):
        verdicts = [
            _verdict(each, boxes[mark.part], mark, checked, finished)
            for each, mark in zip(progress, engine.mark(question.variant, boxes), strict=True)
        ]
    unread = [v is not None and v.status == Status.INVALID for v in verdicts]
    wanting = unread if any(unread) else [bool(each.tries_left) for each in progress]
    focus = None if finished or not any(wanting) else wanting.index(True)
    return [
        PartView(
            each.part,
            boxes[each.part.name],
            verdict,
            locked=finished or not each.tries_left,
            revealed=finished,
            focused=index == focus,
        )
        for index, (each, verdict) in enumerate(zip(progress, verdicts, strict=True))
    ]


def _verdict(
    each: PartProgress, typed: str, mark: engine.Mark, checked: bool, finished: bool
) -> Verdict | None:
    """Only a logged try gets a verdict, so that no answer is ever marked for free."""
    if checked and mark.status == Status.INVALID:
        return Verdict.of(mark, note="That did not use up a try.")
    logged = each.try_like(typed, mark)
    if logged is None:
        return None
    if each.tries_left and not finished and each.no_longer_follows(logged, mark):
        return Verdict(
            Status.INCORRECT, note="Your earlier answer has changed. Work this out again."
        )
    if logged.reveals_key and len(each.tries) < tries_allowed(each.part):
        # Once the question is finished, an option's feedback stands beside it and not here.
        if mark.feedback and not (finished and each.part.options):
            return Verdict.of(
                mark, logged.status, "That gives the answer away, so it ends your tries."
            )
        return Verdict.of(mark, logged.status, "This part has no second try.")
    if finished or logged.status == Status.CORRECT:
        return Verdict.of(mark, logged.status)
    left = {0: "No tries left.", 1: "One try left."}
    return Verdict.of(
        mark, logged.status, left.get(each.tries_left, f"{each.tries_left} tries left.")
    )
