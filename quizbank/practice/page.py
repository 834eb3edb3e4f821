"""What the question page shows. A key reaches it only once the question is finished."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from grading.mastery import Reason, standing
from quizbank import engine
from quizbank.answers.display import PartView, Verdict
from quizbank.answers.mastery import Change, learner_of
from quizbank.answers.models import Status
from quizbank.practice.progress import PartProgress, tries_allowed
from quizbank.practice.question import Question
from quizbank.practice.series import Series


def question_context(
    question: Question,
    now: datetime,
    *,
    typed: Mapping[str, str],
    checked: bool = False,
    change: Change | None = None,
    series: Series | None = None,
) -> dict[str, Any]:
    """`typed` is what the boxes hold, and `checked` says that the student has just sent it."""
    served, variant = question.served, question.variant
    topic = served.published.topic
    context: dict[str, Any] = {
        "served": served,
        "variant": variant,
        "topic": topic,
        "series": series,
        "template_id": served.published.template_id,
        "reason": Reason(served.reason).sentence if served.reason else "",
        "views": _part_views(question, {} if served.finished else typed, checked),
        "hints": question.hints,
        "more_hints": served.hints_taken < variant.template.hint_count,
        "checked": checked,
        "keep_as": _keep_as(question),
        "nothing_sent": checked and not served.finished and not any(typed.values()),
        "standing": None,
        "moved": 0,
    }
    if change or served.finished:
        learner = change.after if change else learner_of(served.student_id)
        context["standing"] = after = standing(learner, topic.slug, now.timestamp())
        if change:
            before = standing(change.before, topic.slug, now.timestamp())
            context["moved"] = round(100 * after.score) - round(100 * before.score)
        context["uncounted"] = not any(answer.step for answer in question.answers)
    return context


def _keep_as(question: Question) -> str:
    """The browser's name for unchecked text. It has the time, since a restored site reuses ids."""
    served = question.served
    return f"{served.student_id}:{served.pk}:{served.served_at:%j%H%M%S}:{len(question.answers)}"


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
        return Verdict.of(mark, logged.status, "That gives the answer away, so it ends your tries.")
    if finished or logged.status == Status.CORRECT:
        return Verdict.of(mark, logged.status)
    left = {0: "No tries left.", 1: "One try left."}
    return Verdict.of(
        mark, logged.status, left.get(each.tries_left, f"{each.tries_left} tries left.")
    )
