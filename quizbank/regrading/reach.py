"""Which served variants of a question a ruling may touch, and where it goes on holding."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max, Q, QuerySet

from quizbank.accounts.models import User
from quizbank.answers.models import Ruling, ServedVariant
from quizbank.answers.rulings import Kind, family_of, in_force
from quizbank.bank.models import Template, Version
from quizbank.courses.models import Course, Membership
from quizbank.courses.roles import Can
from quizbank.quizzes.course_bank import versions_seen_by
from quizbank.quizzes.models import Question, Quiz
from quizbank.quizzes.pins import is_asked_in

# Single questions and the quizzes that students make for themselves, but no instructor's preview.
PRACTICE = Q(course=None, question__attempt__preview_of=None)


def practice_in(courses: Iterable[Course]) -> Q:
    students = Membership.objects.students().filter(course__in=courses)
    return PRACTICE & Q(student__in=students.values("user"))


def is_written_for(course: Course, template: Template) -> bool:
    """Only then may the course's instructors regrade its students' practice."""
    return course.memberships.sharing_templates().filter(user=template.owner_id or 0).exists()


def known_versions(course: Course | None) -> QuerySet[Version]:
    """The latest version, as far as this course may know, of each question that it can fix."""
    if course is None:
        latest = Q(pk__in=Template.objects.filter(owner=None).values("current"))
    else:
        seen = versions_seen_by(course.pk)
        chosen = course.rulings.exclude(version__template__in=seen.values("template"))
        last_chosen = chosen.values("version__template").annotate(last=Max("version"))
        latest = Q(pk__in=seen) | Q(pk__in=last_chosen.values("last"))
    return Version.objects.filter(latest).select_related("template")


def logged_for(user: User, can: Can) -> QuerySet[Ruling]:
    theirs = Q(course__in=Course.objects.allowing(user, can))
    if user.is_administrator:
        theirs |= Q(course=None)
    return Ruling.objects.filter(theirs).exclude(kind=Kind.CARRY)


@dataclass(frozen=True)
class Reach:
    """With no course it is everybody's practice, which is for the administrators."""

    template: Template
    course: Course | None = None
    quiz: Quiz | None = None
    question: Question | None = None
    practice: bool = False
    same_as: Ruling | None = None  # wherever that one reached, for taking it back

    @cached_property
    def family(self) -> set[int]:
        """The question, and any copy or original that a rekey in this course has joined to it."""
        rekeys = Ruling.objects.filter(course=self.course, kind=Kind.REKEY)
        return family_of(
            self.template.pk, list(rekeys.values_list("template", "version__template"))
        )

    @property
    def title(self) -> str:
        known = known_versions(self.course).filter(template=self.template).first()
        return known.title if known else self.template.slug

    @property
    def has_homework(self) -> bool:
        if self.same_as:
            return self.same_as.holds_in_homework
        return self.course is not None and self.quiz is None

    @cached_property
    def variants(self) -> QuerySet[ServedVariant]:
        """Those that it may reach. `answers.rulings.reaching` has the last word on copies."""
        if self.question:
            return ServedVariant.objects.filter(pk=self.question.variant_id)
        within = Q(question__attempt__quiz__in=self.quizzes()) if self.course else PRACTICE
        if self.has_homework:
            within |= Q(course=self.course, in_quiz=False)
        if self.same_as:
            within |= PRACTICE & Q(ruling_ids__isnull=False)
        elif self.course and self.practice:
            within |= practice_in([self.course])
        return ServedVariant.objects.filter(within, version__template__in=self.family)

    def quizzes(self) -> QuerySet[Quiz]:
        if self.course is None or self.question:
            return Quiz.objects.none()
        if self.same_as:
            return self.same_as.quizzes.all()
        return (
            self.course.quizzes.filter(pk=self.quiz.pk) if self.quiz else self.course.quizzes.all()
        )

    def quizzes_served(self) -> QuerySet[Quiz]:
        return self.quizzes().filter(pk__in=self.variants.values("question__attempt__quiz"))

    def quizzes_holding(self, ruling: Ruling) -> QuerySet[Quiz]:
        """A quiz that has yet to serve the question takes a corrected version, and nothing else."""
        if ruling.kind != Kind.REKEY:
            return self.quizzes() if ruling.kind == Kind.TAKE_BACK else self.quizzes_served()
        # Not the whole family: a copy that was once chosen by mistake may be a question of its own.
        sat = Question.objects.filter(variant__version__template=self.template)
        asking = [quiz.pk for quiz in self.quizzes() if is_asked_in(quiz, self.template)]
        return self.quizzes().filter(Q(pk__in=asking) | Q(pk__in=sat.values("attempt__quiz")))

    def rulings(self) -> list[Ruling]:
        """Those in force on this question in this course."""
        return in_force(Ruling.objects.filter(course=self.course, template__in=self.family))

    @property
    def description(self) -> str:
        if self.same_as:
            return self.same_as.reach
        if self.course is None:
            return "Everybody's practice"
        work = self.quiz.title if self.quiz else "All of the course's quizzes and homework"
        if self.question:
            return f"One attempt at {work}"
        return f"{work}, and its students' practice" if self.practice else work
