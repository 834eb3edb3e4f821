"""Publishing a version, and opening one."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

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


def exam_types_of(template: engine.Template) -> list[str]:
    return sorted({p.exam_type for p in template.parts if p.exam_type and p.stands_alone})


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
    compiled = compiled or engine.load_template(source)
    topic = Topic.objects.called(compiled.topic)
    if topic is None:
        raise Topic.DoesNotExist(compiled.topic)
    summary = {
        "title": compiled.title,
        "topic": topic,
        "difficulty": compiled.difficulty,
        "tags": list(compiled.tags),
        "kinds": [part.kind for part in compiled.parts],
    }
    with transaction.atomic():
        template, _ = Template.objects.update_or_create(summary, owner=owner, slug=compiled.id)
        current = template.current
        if current is None or current.source != source:
            number = current.number + 1 if current else 1
            current = template.current = template.versions.create(
                number=number,
                title=compiled.title,
                source=source,
                topic=topic,
                exam_types=exam_types_of(compiled),
                author=author or owner,
            )
            template.save(update_fields=["current"])
            if names := [picture.name for picture in compiled.pictures]:
                current.pictures.set(Picture.objects.filter(name__in=names).only("pk"))
    memo.forget_all()
    return current
