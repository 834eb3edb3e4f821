"""Which served variants of a template a repair may touch."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from quizbank.answers.models import ServedVariant
from quizbank.bank.models import Template, Version
from quizbank.courses.models import Course, Membership
from quizbank.quizzes.course_bank import pools_holding
from quizbank.quizzes.models import Item, Question, Quiz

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
        of_template = Q(version__in=self.template.versions.all())
        for family, quizzes in self.families().items():
            versions = Version.objects.filter(template__in=family)
            of_template |= Q(version__in=versions, question__attempt__quiz__in=quizzes)
        served = ServedVariant.objects.filter(of_template)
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

    def families(self) -> dict[frozenset[int], list[int]]:
        """The quizzes in which a copy shares this question, by the templates that share it."""
        quizzes = defaultdict(list)
        for quiz in self.quizzes().filter(repaired=True).only("replaced_templates", "course"):
            if len(family := quiz.stand_ins.family_of(self.template.pk)) > 1:
                quizzes[family].append(quiz.pk)
        return quizzes

    def quizzes_served(self) -> QuerySet[Quiz]:
        """Where the repair goes on holding. A quiz that has yet to serve the template is spared."""
        if self.question:
            return Quiz.objects.none()
        return self.quizzes().filter(pk__in=self.variants().values("question__attempt__quiz"))

    def quizzes_asking(self) -> QuerySet[Quiz]:
        """Those that have served the template, or may yet."""
        lines = Item.objects.filter(template=self.template) | pools_holding(self.template)
        linked = [pk for quizzes in self.families().values() for pk in quizzes]
        asking = Q(pk__in=lines.values("quiz")) | Q(pk__in=self.quizzes_served()) | Q(pk__in=linked)
        return self.quizzes().filter(asking)

    @property
    def description(self) -> str:
        if self.course is None:
            return "Everybody's practice"
        quizzes = self.quiz.title if self.quiz else "All of the course's quizzes"
        if self.question:
            return f"One attempt at {quizzes}"
        return f"{quizzes}, and its students' practice" if self.practice else quizzes
