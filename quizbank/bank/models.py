from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.courses.models import Course, Membership
from quizbank.engine.pictures.cleaning import MEDIA_TYPES

DIFFICULTIES = {1: "Easy", 2: "Medium", 3: "Hard"}
_PUBLIC = Q(owner=None) | Q(shared=True)  # the templates that every instructor may use


class Section(models.TextChoices):
    MACHINE_LEARNING = "machine-learning", "Machine learning"
    PROBABILITY = "probability", "Probability and statistics"
    LINEAR_ALGEBRA = "linear-algebra", "Linear algebra"
    CALCULUS = "calculus", "Calculus and optimisation"
    OTHER = "other", "Instructors' topics"


class TopicQuerySet(models.QuerySet["Topic"]):
    def called(self, written: str) -> "Topic | None":
        """The topic that a template names, by its slug or its title."""
        slug = engine.find_topic(written, dict(self.values_list("slug", "title")))
        return self.filter(slug=slug).first()


class Topic(models.Model):
    """The unit of mastery. Stored mastery is keyed by the slug, so a slug never changes."""

    slug = models.SlugField(max_length=60, unique=True)
    title = models.CharField(max_length=120)
    section = models.CharField(max_length=20, choices=Section, default=Section.OTHER)
    weight = models.FloatField(default=0)  # its marks in an exam paper of 100
    core = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=1000)  # instructors' topics follow the syllabus
    note = models.TextField(default="")
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    objects = TopicQuerySet.as_manager()

    class Meta:
        ordering = ["position", "title"]

    @property
    def section_title(self) -> str:
        return Section(self.section).label


def by_section(topics: Iterable[Topic]) -> dict[str, list[Topic]]:
    """Under each section's title, in the order given."""
    sections: dict[str, list[Topic]] = {}
    for topic in topics:
        sections.setdefault(topic.section_title, []).append(topic)
    return sections


def topic_choices(topics: Iterable[Topic], value: str = "slug") -> list[tuple[str, list[Any]]]:
    """For a form's field: one group of options a section."""
    return [
        (section, [(getattr(topic, value), topic.title) for topic in own])
        for section, own in by_section(topics).items()
    ]


def _owned_by_team_of(instructor: User) -> Q:
    """Their own, and those of the people who teach with them and have agreed to share."""
    courses = Course.objects.taught_by(instructor)
    colleagues = Membership.objects.sharing_templates().filter(course__in=courses).values("user")
    return Q(owner=instructor) | Q(owner__in=colleagues)


class TemplateQuerySet(models.QuerySet["Template"]):
    def public(self) -> "TemplateQuerySet":
        return self.filter(_PUBLIC)

    def visible_to(self, instructor: User) -> "TemplateQuerySet":
        return self.filter(_PUBLIC | _owned_by_team_of(instructor))

    def editable_by(self, instructor: User) -> "TemplateQuerySet":
        return self.filter(_owned_by_team_of(instructor))

    def in_use(self) -> "TemplateQuerySet":
        return self.filter(retired=False)


class Template(models.Model):
    """A question's lasting identity. Its title, topic and the like mirror its current version."""

    slug = models.SlugField(max_length=100)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None: built-in
    current = models.ForeignKey("Version", models.PROTECT, null=True, related_name="+")
    shared = models.BooleanField(default=False)
    quiz_only = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    origin = models.CharField(max_length=64, default="")  # that of the draft which made it
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="copies")

    title = models.TextField()
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="templates")
    difficulty = models.PositiveSmallIntegerField()
    tags = models.JSONField(default=list)
    kinds = models.JSONField(default=list)

    objects = TemplateQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "slug"], name="one_slug_an_owner"),
            models.UniqueConstraint(fields=["slug"], condition=Q(owner=None), name="one_built_in"),
        ]

    @property
    def difficulty_name(self) -> str:
        return DIFFICULTIES[self.difficulty]


class Version(models.Model):
    """A published source. It never changes: an edit makes the next version."""

    template = models.ForeignKey(Template, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    title = models.TextField()
    source = models.TextField()
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="+")
    # Of "MCQ", "MSQ" and "NAT", what its parts can be set alone as: known without compiling it.
    exam_types = models.JSONField(default=list)
    repeats_key = models.BooleanField(null=True)  # a cache, filled by `freshness` when first needed
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["template", "number"], name="one_version")]


class PictureQuerySet(models.QuerySet["Picture"]):
    def of_team_of(self, instructor: User) -> "PictureQuerySet":
        return self.filter(_owned_by_team_of(instructor))


class Picture(models.Model):
    """It never changes, and a source shows it by its name. See `engine/pictures`."""

    name = models.CharField(max_length=70, unique=True)
    data = models.BinaryField()
    owner = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # None: built-in
    versions = models.ManyToManyField(Version, related_name="pictures")
    stored_at = models.DateTimeField(default=timezone.now)

    objects = PictureQuerySet.as_manager()

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.name.rpartition(".")[2]]


class DraftQuerySet(models.QuerySet["Draft"]):
    def editable_by(self, instructor: User) -> "DraftQuerySet":
        return self.filter(_owned_by_team_of(instructor))


class Draft(models.Model):
    """A source that is being written. Publishing it makes a version, and ends the draft."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    # What it changes, and the version that it started from. A new template has neither.
    template = models.OneToOneField(Template, models.CASCADE, null=True, related_name="draft")
    base = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    source = models.TextField()
    origin = models.CharField(max_length=64, default="")  # a hash of the imported question
    copy_of = models.ForeignKey(Template, models.SET_NULL, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)  # of two racing saves, one wins
    saved_at = models.DateTimeField(default=timezone.now)
    saved_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    objects = DraftQuerySet.as_manager()
