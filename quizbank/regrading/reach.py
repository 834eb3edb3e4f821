"""Which served variants of a template a repair may touch."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template
from quizbank.courses.models import Course, Membership
from quizbank.quizzes.models import Question, Quiz

# Single questions and the quizzes that students make for themselves, but no instructor's preview.
PRACTICE = Q(course=None, question__attempt__preview_of=None)


def practice_in(courses: Iterable[Course]) -> Q:
    students = Membership.objects.students().filter(course__in=courses)
    return PRACTICE & Q(student__in=students.values("user"))


def is_written_for(course: Course, template: Template) -> bool:
    """Only then may the course's instructors repair its students' practice."""
    return course.memberships.sharing_templates().filter(user=template.owner_id or 0).exists()


@dataclass(frozen=True, slots=True)
class Reach:
    """With no course it is everybody's practice, which is for the administrators."""

    template: Template
    course: Course | None = None
    quiz: Quiz | None = None
    question: Question | None = None
    practice: bool = False

    def variants(self) -> QuerySet[ServedVariant]:
        served = ServedVariant.objects.filter(version__in=self.template.versions.all())
        if self.course is None:
            return served.filter(PRACTICE)
        within = Q(course=self.course)
        if self.quiz:
            within &= Q(question__attempt__quiz=self.quiz)
        if self.question:
            within &= Q(pk=self.question.variant_id)
        return served.filter(within | practice_in([self.course]) if self.practice else within)

    def quizzes(self) -> QuerySet[Quiz]:
        quizzes = self.course.quizzes.all() if self.course else Quiz.objects.none()
        return quizzes.filter(pk=self.quiz.pk) if self.quiz else quizzes

    def quizzes_served(self) -> QuerySet[Quiz]:
        """Where the repair goes on holding. A quiz that has yet to serve the template is spared."""
        if self.question:
            return Quiz.objects.none()
        return self.quizzes().filter(pk__in=self.variants().values("question__attempt__quiz"))

    @property
    def description(self) -> str:
        if self.course is None:
            return "Everybody's practice"
        quizzes = self.quiz.title if self.quiz else "All of the course's quizzes"
        if self.question:
            return f"One attempt at {quizzes}"
        return f"{quizzes}, and its students' practice" if self.practice else quizzes
