"""A course's quizzes and homework as one list, each in its group."""

from collections.abc import Iterable, Mapping

from django.db.models import Exists, OuterRef, Q, QuerySet

from quizbank.courses.models import Course
from quizbank.courses.roles import CourseRole
from quizbank.gradebook.models import EXAMS, HOMEWORK, QUIZZES, Assignment, Filing
from quizbank.homework.models import Homework, Solved
from quizbank.quizzes.models import Attempt, Quiz


def kind_of(assignment: Assignment) -> str:
    return "quiz" if isinstance(assignment, Quiz) else "homework"


def key_of(assignment: Assignment) -> str:
    return f"{kind_of(assignment)}-{assignment.pk}"


def given_quizzes(course: Course) -> QuerySet[Quiz]:
    """A quiz that was sat keeps its results when it is unpublished."""
    sat = Exists(Attempt.objects.filter(quiz=OuterRef("pk")))
    return course.quizzes.filter(Q(published=True) | sat)


def given_homework(course: Course) -> QuerySet[Homework]:
    students = course.memberships.filter(role=CourseRole.STUDENT).values("user")
    begun = Exists(Solved.objects.filter(homework=OuterRef("pk"), student__in=students))
    return course.homework.filter(Q(published=True) | begun)


def assignments_of(course: Course, *, drafts: bool = False) -> list[Assignment]:
    """In the order in which they are due."""
    quizzes = course.quizzes.all() if drafts else given_quizzes(course)
    homework = course.homework.all() if drafts else given_homework(course)
    both: list[Assignment] = [*homework, *quizzes]
    return sorted(both, key=lambda each: (each.closes_at or each.created_at, each.pk))


def groups_of(course: Course, assignments: Iterable[Assignment]) -> dict[Assignment, int]:
    """The number of each one's group."""
    filed = {
        ("quiz", quiz) if quiz else ("homework", homework): group
        for quiz, homework, group in course.filings.values_list("quiz", "homework", "group")
    }
    return {each: filed.get((kind_of(each), each.pk), _usual_group(each)) for each in assignments}


def file_under(course: Course, groups: Mapping[Assignment, int]) -> None:
    for kind in ("quiz", "homework"):
        ids = [each.pk for each in groups if kind_of(each) == kind]
        course.filings.filter(**{f"{kind}__in": ids}).delete()
    Filing.objects.bulk_create(
        Filing(course=course, group=group, **{kind_of(each): each})
        for each, group in groups.items()
    )


def _usual_group(assignment: Assignment) -> int:
    if isinstance(assignment, Homework):
        return HOMEWORK
    return EXAMS if assignment.is_exam else QUIZZES
