"""Publishing a version, and opening one."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import transaction

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.bank.models import Picture, Template, Topic, Version
from quizbank.site import memo


@dataclass(frozen=True, slots=True)
class Published:
    """A version, compiled and ready to draw from."""

    version_id: int
    template_id: int
    topic_when_opened: Topic
    template: engine.Template
    published_at: datetime

    @property
    def topic(self) -> Topic:
        """A process keeps a version for good, but an instructor may rename their topic."""
        topic = self.topic_when_opened
        return _instructors_topics().get(topic.pk, topic) if topic.owner_id else topic


@memo.fresh_for(seconds=10)
def _instructors_topics() -> dict[int, Topic]:
    return Topic.objects.exclude(owner=None).in_bulk()


@lru_cache(maxsize=1024)
def published(version_id: int) -> Published:
    """Versions never change, so each process compiles one once."""
    version = Version.objects.select_related("topic").get(pk=version_id)
    compiled = engine.load_template(version.source)
    return Published(version.pk, version.template_id, version.topic, compiled, version.published_at)


def lock_bank_of(owner: User) -> None:
    """Make all else that publishes or imports for this owner wait until the transaction ends."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)


def publish(
    source: str,
    *,
    owner: User | None,
    author: User | None = None,
    compiled: engine.Template | None = None,
) -> Version:
    """Make `source` the current version of the owner's template with its id.

    The caller has run the publish check. An unchanged source makes no new version.
    """
    synopsis = engine.Synopsis.of(compiled or engine.load_template(source))
    topic = Topic.objects.called(synopsis.topic)
    if topic is None:
        raise Topic.DoesNotExist(synopsis.topic)
    with transaction.atomic():
        template, _ = Template.objects.update_or_create(
            mirrored_fields(synopsis, topic), owner=owner, slug=synopsis.id
        )
        current = template.current
        if current is None or current.source != source:
            current = next_version(template, source, synopsis, author or owner)
            current.save()
            template.current = current
            template.save(update_fields=["current"])
            attach_pictures(current, synopsis)
    memo.forget_all()
    return current


def mirrored_fields(synopsis: engine.Synopsis, topic: Topic) -> dict[str, Any]:
    """The fields in which a template mirrors its current version."""
    return {
        "title": synopsis.title,
        "topic": topic,
        "difficulty": synopsis.difficulty,
        "tags": synopsis.tags,
        "kinds": synopsis.kinds,
    }


def next_version(
    template: Template, source: str, synopsis: engine.Synopsis, author: User | None = None
) -> Version:
    """Not yet saved."""
    return Version(
        template=template,
        number=template.current.number + 1 if template.current else 1,
        title=synopsis.title,
        source=source,
        topic_id=template.topic_id,
        exam_types=synopsis.exam_types,
        author=author,
    )


def attach_pictures(version: Version, synopsis: engine.Synopsis) -> None:
    if synopsis.pictures:
        version.pictures.set(Picture.objects.filter(name__in=synopsis.pictures).only("pk"))
