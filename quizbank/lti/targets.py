"""What a link in an LMS can open: a quiz, a homework, a topic's practice, or the course."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any

from django.urls import reverse

from quizbank.bank.catalogue import catalogue_of_course
from quizbank.bank.models import Topic, by_section
from quizbank.courses.models import Course
from quizbank.gradebook.assignments import assignments_of, key_of, kind_of
from quizbank.gradebook.models import Assignment
from quizbank.gradebook.scores import Scorer
from quizbank.homework.models import Homework
from quizbank.lti.claims import TARGET
from quizbank.lti.models import Column, CourseLink
from quizbank.quizzes.models import Quiz
from quizbank.site.http import whole_number

COURSE, TOPIC = "course", "topic-"
_KINDS: dict[str, Any] = {"quiz": Quiz, "homework": Homework}
_PAGES = {  # a student's, and the staff's
    "quiz": ("quizzes:quiz", "teaching:quiz"),
    "homework": ("homework:work", "homework:progress"),
}


@dataclass(frozen=True, slots=True)
class Target:
    key: str
    title: str
    out_of: Fraction | None = None  # None: it has no marks
    is_draft: bool = False

    def content_item(self, launch_url: str, *, for_moodle: bool) -> dict[str, Any]:
        item = {"type": "ltiResourceLink", "title": self.title, "url": launch_url}
        more: dict[str, Any] = {"custom": {TARGET: self.key}, "window": {"targetName": "_blank"}}
        if self.out_of is not None:
            # An LMS scales each score to its column. Moodle's form takes a whole number to 100.
            fits = self.out_of in range(1, 101) if for_moodle else self.out_of > 0
            most = float(self.out_of) if fits else 100
            more["lineItem"] = {"scoreMaximum": most, "label": self.title, "resourceId": self.key}
        return item | more


def on_offer(course: Course, now: datetime) -> dict[str, list[Target]]:
    """Under each heading."""
    offered: dict[str, list[Target]] = {"Quizzes": [], "Homework": []}
    work = assignments_of(course, drafts=True)
    for each, out_of in zip(work, Scorer(course, work, now).out_of, strict=True):
        heading = "Quizzes" if isinstance(each, Quiz) else "Homework"
        offered[heading].append(Target(key_of(each), each.title, out_of, not each.published))
    offered["The course"] = [Target(COURSE, course.name)]
    for section, topics in by_section(catalogue_of_course(course.pk).topics.values()).items():
        offered[f"Practice: {section}"] = [Target(TOPIC + t.slug, t.title) for t in topics]
    return {heading: targets for heading, targets in offered.items() if targets}


def assignment_in(course: Course, key: str) -> Assignment | None:
    """A link that was copied with last term's course finds this term's by its title."""
    kind, _, number = key.partition("-")
    if kind not in _KINDS:
        return None
    named = _KINDS[kind].objects.filter(pk=whole_number(number)).first()
    if named is None or named.course_id == course.pk:
        return named
    alike = list(_KINDS[kind].objects.filter(course=course, title=named.title)[:2])
    return alike[0] if len(alike) == 1 else None


def note_column(link: CourseLink, url: str, assignment: Assignment | None) -> None:
    """An LMS's column follows its link, which an instructor can point at something else."""
    known = link.columns.filter(url=url)
    if assignment is None:
        known.delete()
    elif not known.filter(**{kind_of(assignment): assignment}).exists():
        known.delete()
        column = Column(link=link, url=url, **{kind_of(assignment): assignment})
        Column.objects.bulk_create([column], ignore_conflicts=True)


def path_of(course: Course, key: str, *, for_staff: bool) -> str:
    """Or nothing, if what the link named is gone or not published."""
    if key in ("", COURSE):
        return reverse("courses:detail", args=[course.pk])
    if key.startswith(TOPIC):
        topic = Topic.objects.filter(slug=key.removeprefix(TOPIC)).first()
        return reverse("practice:topic", args=[topic.slug]) if topic else ""
    work = assignment_in(course, key)
    if work is None or not (work.published or for_staff):
        return ""
    return reverse(_PAGES[kind_of(work)][for_staff], args=[work.pk])
