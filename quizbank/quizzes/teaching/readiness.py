"""Faults, which keep a quiz from students, and cautions, which are the instructor's to weigh."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from quizbank.accounts.models import User
from quizbank.bank.models import Template
from quizbank.courses.models import Course, Dates
from quizbank.quizzes.deadlines import all_closed
from quizbank.quizzes.models import MOST_QUESTIONS, Quiz, Release
from quizbank.quizzes.teaching.lines import QuizLine, Totals

SOONEST_FIRST = (Release.AT_END, Release.AT_CLOSE, Release.HELD)
GATE_MARKS = (1, 2)


@dataclass(frozen=True, slots=True)
class Finding:
    """Two findings are the same if they are about the same thing."""

    message: str = field(compare=False)
    setting: str = ""  # the one to change; without it, the questions need changing
    item_id: int | None = None


def faults(quiz: Quiz, lines: Sequence[QuizLine], now: datetime) -> list[Finding]:
    return [*_unfillable(lines), *contradictions(quiz, now)]


def _unfillable(lines: Sequence[QuizLine]) -> Iterator[Finding]:
    if not lines:
        yield Finding("A quiz needs at least one question.")
    if Totals.of([line.item for line in lines]).questions > MOST_QUESTIONS:
        yield Finding(f"A quiz can have at most {MOST_QUESTIONS} questions.")
    for line in lines:
        if line.fault:
            yield Finding(f"“{line.name}”: {line.fault}", item_id=line.item.pk)


def contradictions(quiz: Quiz, now: datetime) -> Iterator[Finding]:
    if quiz.dates.is_backwards:
        yield Finding("The quiz must close after it opens.", "closes_at")
    elif window := _short_window(quiz, quiz.dates, now):
        yield Finding(
            f"The time limit is longer than the {window} min for which the quiz is open. "
            "Shorten it, or close the quiz later.",
            "minutes",
        )
    for setting, what in (("show_scores", "Scores"), ("show_solutions", "Solutions")):
        if getattr(quiz, setting) == Release.AT_CLOSE and quiz.closes_at is None:
            yield Finding(
                f"{what} wait for the quiz to close, but it has no closing time.", setting
            )
    if SOONEST_FIRST.index(quiz.show_solutions) < SOONEST_FIRST.index(quiz.show_scores):
        yield Finding("Solutions cannot appear before scores.", "show_solutions")


def cautions(quiz: Quiz, lines: Sequence[QuizLine], now: datetime) -> Iterator[Finding]:
    yield from cautions_on_other_dates(quiz, now)
    if all_closed(quiz, now):
        return
    if left := _short_of_time(quiz, quiz.dates, now):
        yield Finding(
            f"The quiz closes in {left} min, so anyone who starts now has less than the time "
            f"limit of {quiz.minutes} min.",
            "closes_at",
        )
    if quiz.show_solutions == quiz.show_scores == Release.AT_END:
        yield Finding(
            "Solutions appear as soon as an attempt ends, so early finishers can pass them on to "
            "those still to sit the quiz. The numbers differ, but the methods do not.",
            "show_solutions",
        )
    if quiz.minutes is None and quiz.closes_at is None:
        yield Finding(
            "With no time limit and no closing time, an attempt that is never submitted is never "
            "marked.",
            "minutes",
        )
    if quiz.gate_mode and any(line.item.marks not in GATE_MARKS for line in lines):
        yield Finding("GATE's questions carry 1 or 2 marks, and some of these do not.")
    for line in lines:
        if line.caution:
            yield Finding(f"“{line.name}”: {line.caution}", item_id=line.item.pk)


def cautions_on_other_dates(quiz: Quiz, now: datetime) -> Iterator[Finding]:
    for other in quiz.other_dates.select_related("student"):
        dates = other.over(quiz.dates)
        if dates.is_backwards:
            yield Finding(f"For {other.name} it closes before it opens.", "opens_at")
        elif window := _short_window(quiz, dates, now):
            yield Finding(
                f"For {other.name} it is open for only {window} min, so they cannot use the "
                f"time limit of {quiz.minutes} min.",
                "minutes",
            )
        elif other.closes_at and (left := _short_of_time(quiz, dates, now)):
            yield Finding(
                f"For {other.name} it closes in {left} min, so they cannot use the time limit of "
                f"{quiz.minutes} min.",
                "minutes",
            )


def _short_of_time(quiz: Quiz, dates: Dates, now: datetime) -> int | None:
    """The same as `_short_window`, for someone who starts now."""
    return _short_window(quiz, Dates(now, dates.closes_at), now) if dates.has_opened(now) else None


def _short_window(quiz: Quiz, dates: Dates, now: datetime) -> int | None:
    """The minutes from opening to a close that is still to come, if the time limit is longer."""
    if not (dates.opens_at and dates.closes_at and quiz.minutes) or dates.has_closed(now):
        return None
    window = (dates.closes_at - dates.opens_at) / timedelta(minutes=1)
    return max(int(window), 1) if window < quiz.minutes else None


def pinned_notice(template: Template, instructor: User, now: datetime) -> str:
    """After a change to the template: names their quizzes, still to close, that do not follow."""
    its = set(template.versions.values_list("pk", flat=True))
    quizzes = Quiz.objects.filter(course__in=Course.objects.taught_by(instructor), published=True)
    names = [
        f"“{quiz.title}” ({quiz.course.name})"
        for quiz in quizzes.exclude(closes_at__lte=now).select_related("course").order_by("pk")
        if any(its.intersection(pins) for pins in quiz.items.values_list("pins", flat=True))
    ]
    return ", ".join(names) and (
        f"Published quizzes stay as they were, so this does not yet reach {', '.join(names)}. "
        "Use “Update from the bank” on a quiz's Overview."
    )
