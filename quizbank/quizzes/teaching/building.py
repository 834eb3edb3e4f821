"""Changing a quiz. A change that would leave a published quiz unfit to sit is refused."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from fractions import Fraction
from random import Random

from django.core import serializers, signing
from django.db import transaction
from django.db.models import Max

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.bank.versions import published
from quizbank.courses.models import Course
from quizbank.quizzes.course_bank import course_templates
from quizbank.quizzes.deadlines import all_closed, changing_dates
from quizbank.quizzes.models import MOST_QUESTIONS, Item, Quiz, Release
from quizbank.quizzes.papers import plan_of
from quizbank.quizzes.pins import versions_of
from quizbank.quizzes.releasing import release_due
from quizbank.quizzes.teaching.lines import QuizLine, Totals, lines_of
from quizbank.quizzes.teaching.readiness import Finding, faults
from quizbank.site.refusal import Refused
from quizbank.site.sql.rows import holding

# Solutions wait for the instructor, so that nobody can pass them on. Both are closed book.
PRESETS: dict[str, dict[str, object]] = {
    "quiz": {"minutes": 30, "show_solutions": Release.HELD},
    "exam": {
        "minutes": 60,
        "is_exam": True,
        "show_scores": Release.HELD,
        "show_solutions": Release.HELD,
    },
}
UNDO_TIME = timedelta(hours=1)
LEAST_MARKS, MOST_MARKS = Fraction(1, 100), Fraction(100)


def create(course: Course, title: str, preset: str = "quiz") -> Quiz:
    """A draft that needs only its questions."""
    return course.quizzes.create(title=title, **PRESETS[preset])


def usual_marks(quiz: Quiz, template: Template) -> Fraction:
    """What the author gave its parts. GATE mode serves only one of them."""
    if quiz.gate_mode or template.current_id is None:
        return Fraction(1)
    marks = sum((part.marks for part in published(template.current_id).template.parts), Fraction())
    return min(max(round(marks, 2), LEAST_MARKS), MOST_MARKS)


def add(quiz: Quiz, item: Item, now: datetime) -> None:
    with _editing(quiz, now):
        last = quiz.items.aggregate(last=Max("position", default=-1))["last"]
        item.quiz, item.position = quiz, last + 1
        item.save()


def change(quiz: Quiz, item_id: int, changes: Mapping[str, object], now: datetime) -> None:
    with _editing(quiz, now):
        item = _item(quiz, item_id)
        vars(item).update(changes)
        if item.template_id is None:
            item.part = ""
        item.save()


def remove(quiz: Quiz, item_id: int, now: datetime) -> str:
    """Returns the line, signed, for `restore`."""
    with _editing(quiz, now):
        item = _item(quiz, item_id)
        kept = signing.dumps(serializers.serialize("json", [item]), salt=_salt(quiz), compress=True)
        item.delete()
    return kept


def restore(quiz: Quiz, kept: str, now: datetime) -> None:
    """The line comes back under its own id, so doing this twice changes nothing."""
    try:
        [line] = serializers.deserialize(
            "json", signing.loads(kept, salt=_salt(quiz), max_age=UNDO_TIME)
        )
    except signing.BadSignature:
        raise Refused("It is too late to undo that. Add the question again.") from None
    with _editing(quiz, now):
        if not quiz.items.filter(pk=line.object.pk).exists():
            line.save()


def _salt(quiz: Quiz) -> str:
    return f"a line of quiz {quiz.pk}"


def move(quiz: Quiz, item_id: int, step: int) -> None:
    """Move an item `step` places down the list, or as far as it will go."""
    with holding(quiz):
        items = list(quiz.items.all())
        was = items.index(_item(quiz, item_id))
        items.insert(max(was + step, 0), items.pop(was))
        for place, item in enumerate(items):
            item.position = place
        Item.objects.bulk_update(items, ["position"])


def configure(
    quiz: Quiz, settings: Mapping[str, object], now: datetime, *, may_cut: bool = False
) -> None:
    """Raises `CutsShort`, and changes nothing, if it would shorten an attempt under way."""
    with changing_dates(quiz, now, may_cut=may_cut), _editing(quiz, now):
        # A setting that is changed would otherwise be outranked by an earlier release by hand.
        held_again = {
            f"{what}_released": False
            for what in ("scores", "solutions")
            if settings[f"show_{what}"] != getattr(quiz, f"show_{what}")
        }
        Quiz.objects.filter(pk=quiz.pk).update(**settings, **held_again)
        quiz.refresh_from_db()
    release_due(quiz, now)


def publish(quiz: Quiz, now: datetime, rng: Random) -> None:
    _refuse_faults(quiz, now)
    if all_closed(quiz, now) and not quiz.attempts.exists():
        raise Refused("The closing time has passed, so nobody could sit it. Change the settings.")
    plan_of(quiz).draw(rng)  # the proof that a paper can be made
    with holding(quiz):
        _refuse_faults(quiz, now)  # a colleague may have edited it during the draw
        quiz.published = True
        quiz.save(update_fields=["published"])
        _pin(quiz)


def update_from_bank(quiz: Quiz, now: datetime) -> list[QuizLine]:
    """Returns the lines that have changed. One that the bank can no longer fill stays."""
    with _editing(quiz, now):
        behind = [line for line in lines_of(quiz) if line.update]
        for line in behind:
            line.item.pins = line.update
            line.item.save(update_fields=["pins"])
    return [line for line in lines_of(quiz) if line.item in [each.item for each in behind]]


def unpublish(quiz: Quiz) -> None:
    """Unless someone has sat it, it is a draft like any other, and follows the bank."""
    with holding(quiz):
        quiz.published = False
        quiz.save(update_fields=["published"])
        if not quiz.attempts.exists():
            quiz.items.update(pins=[])


def duplicate(quiz: Quiz, course: Course, now: datetime) -> Quiz:
    """A draft with the same questions and settings, but no dates, releases or fixes."""
    lines = lines_of(quiz)
    items, usable = [line.item for line in lines], course_templates(course.pk)
    for line in lines:
        if line.item.template_id and line.versions:  # it may have been corrected by a copy
            line.item.template_id = published(line.versions[0]).template_id
        named = line.item.template_id
        if named and course.pk != quiz.course_id and not usable.filter(pk=named).exists():
            raise Refused(f"The instructors of {course.name} cannot use “{line.name}”.")
    copy = Quiz.objects.get(pk=quiz.pk)
    copy.pk, copy.course, copy.created_at, copy.published = None, course, now, False
    copy.opens_at, copy.closes_at, copy.start_code = None, None, ""
    copy.scores_released = copy.solutions_released = False
    if course.pk == quiz.course_id:
        copy.title = f"Copy of {quiz.title}"[: Quiz._meta.get_field("title").max_length]
    with transaction.atomic():
        copy.save()
        for item in items:
            item.pk, item.quiz, item.pins = None, copy, []
        Item.objects.bulk_create(items)
    return copy


def delete(quiz: Quiz) -> None:
    with holding(quiz):
        if quiz.attempts.exists():
            raise Refused("Students have sat this quiz, so it stays. Unpublish it to hide it.")
        ServedVariant.objects.filter(question__attempt__preview_of=quiz).delete()
        quiz.delete()


def _item(quiz: Quiz, item_id: int) -> Item:
    if item := quiz.items.filter(pk=item_id).first():
        return item
    raise Refused("That question is no longer in the quiz.")


def _faults(quiz: Quiz, now: datetime) -> list[Finding]:
    return faults(quiz, lines_of(quiz), now)


def _refuse_faults(quiz: Quiz, now: datetime) -> None:
    if found := _faults(quiz, now):
        raise Refused(f"The quiz is not ready. {found[0].message}")


def _pin(quiz: Quiz) -> None:
    """Lines that are pinned already stay as they are."""
    loose = [item for item in quiz.items.all() if not item.pins]
    versions = versions_of(quiz, loose)
    for item in loose:
        item.pins = versions[item.pk]
    Item.objects.bulk_update(loose, ["pins"])


@contextmanager
def _editing(quiz: Quiz, now: datetime) -> Iterator[None]:
    """Faults that were there before, as when a pool's templates retire, do not block the repair."""
    before = _faults(quiz, now) if quiz.published else []
    try:
        with holding(quiz):
            yield
            if Totals.of(list(quiz.items.all())).questions > MOST_QUESTIONS:
                raise Refused(f"A quiz can have at most {MOST_QUESTIONS} questions.")
            if quiz.published:
                if new := [fault for fault in _faults(quiz, now) if fault not in before]:
                    raise Refused(
                        f"{new[0].message} This quiz is published, so the change was not made."
                    )
                _pin(quiz)
    except Refused:
        quiz.refresh_from_db()
        raise
