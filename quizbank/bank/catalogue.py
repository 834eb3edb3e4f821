"""Which templates are open for practice, and to whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizbank.accounts.models import User
from quizbank.bank.models import Template, Topic
from quizbank.courses.models import Course, Membership
from quizbank.site.memo import fresh_for


@dataclass(frozen=True, slots=True)
class Entry:
    template_id: int
    version_id: int
    topic: str
    difficulty: int
    built_in: bool
    private_to: int | None  # the author, in whose courses alone it is offered
    slug: str
    title: str
    kinds: Sequence[str]  # of its parts
    exam_types: Sequence[str]  # see Version


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Topics and their templates, in syllabus order. A topic with no template is left out."""

    topics: Mapping[str, Topic]
    entries: Mapping[int, Entry]

    def open_to(self, authors: frozenset[int]) -> "Catalogue":
        entries = {
            template_id: entry
            for template_id, entry in self.entries.items()
            if entry.private_to is None or entry.private_to in authors
        }
        return Catalogue({e.topic: self.topics[e.topic] for e in entries.values()}, entries)


class _Shelf:
    """The whole catalogue, and the part of it that each set of authors opens."""

    def __init__(self, whole: Catalogue) -> None:
        self.whole = whole
        self.authors = frozenset(e.private_to for e in whole.entries.values() if e.private_to)
        self.parts: dict[frozenset[int], Catalogue] = {}

    def open_to(self, authors: frozenset[int]) -> Catalogue:
        if authors not in self.parts:
            self.parts[authors] = self.whole.open_to(authors)
        return self.parts[authors]


@fresh_for(seconds=10)
def _shelf() -> _Shelf:
    templates = (
        Template.objects.in_use()
        .filter(quiz_only=False)
        .order_by("topic__position", "topic__title", "pk")
        .values_list(
            *("pk", "current", "topic__slug", "difficulty", "owner", "shared"),
            *("slug", "title", "kinds", "current__exam_types"),
        )
    )
    entries = {
        pk: Entry(pk, version, topic, difficulty, owner is None, None if shared else owner, *rest)
        for pk, version, topic, difficulty, owner, shared, *rest in templates
    }
    return _Shelf(Catalogue({topic.slug: topic for topic in Topic.objects.defer("note")}, entries))


def catalogue_for(user: User | None) -> Catalogue:
    """What this person may practise. With no person, what is open to everyone."""
    shelf = _shelf()
    authors: frozenset[int] = frozenset()
    if user is not None and shelf.authors:
        teachers = Membership.objects.sharing_templates().filter(
            course__in=Course.objects.taken_by(user)
        )
        authors = shelf.authors & {user.pk, *teachers.values_list("user", flat=True)}
    return shelf.open_to(authors)


def catalogue_of_course(course_id: int) -> Catalogue:
    """What all of this course's students may practise."""
    shelf = _shelf()
    teachers = Membership.objects.sharing_templates().filter(course=course_id)
    return shelf.open_to(shelf.authors & set(teachers.values_list("user", flat=True)))
