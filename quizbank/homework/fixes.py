"""What a course's fixes do to its homework, beyond the answers that they re-mark."""

from collections.abc import Sequence
from typing import Any

from quizbank.answers.models import Ruling
from quizbank.answers.rulings import Kind, family_of, in_force, rekeys
from quizbank.bank.versions import published
from quizbank.homework.models import Task


def is_given_to_all(task: Task, fixes: Sequence[Ruling]) -> bool:
    """Whether these have written off every part of the question that it names."""
    if task.version is None:
        return False
    links = [(fix.template_id, published(fix.version_id).template_id) for fix in rekeys(fixes)]
    family = family_of(task.version.template_id, links)
    awards = (fix for fix in in_force(fixes) if fix.kind == Kind.AWARD)
    given = {fix.part for fix in awards if fix.template_id in family}
    if not given or "" in given:
        return bool(given)
    return all(part.name in given for part in published(task.version.pk).template.parts)


def fixes_in(course_id: int) -> list[Ruling]:
    return list(Ruling.objects.filter(course=course_id, holds_in_homework=True))


def note_given(course_id: int) -> None:
    """The one writer of `Task.given_to_all`."""
    fixes, tasks = fixes_in(course_id), Task.objects.filter(homework__course=course_id)
    for task in tasks.select_related("version").defer("version__source"):
        if is_given_to_all(task, fixes) != task.given_to_all:
            tasks.filter(pk=task.pk).update(given_to_all=not task.given_to_all)


def follow_rulings(instance: Ruling, raw: bool, **_: Any) -> None:
    """Receives `post_save`."""
    if instance.course_id and instance.holds_in_homework and not raw:
        note_given(instance.course_id)
