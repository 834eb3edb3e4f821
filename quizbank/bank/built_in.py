"""Loading the bank that ships in fixtures/."""

from functools import partial
from pathlib import Path

import yaml
from django.db import transaction
from django.db.models import OuterRef, Subquery

from quizbank.bank.models import Section, Template, Topic, Version
from quizbank.bank.pictures import with_pictures_stored
from quizbank.bank.versions import attach_pictures, mirrored_fields, next_version, publish
from quizbank.engine import Synopsis
from quizbank.engine.files import picture_beside
from quizbank.site import memo


def load_topics(fixtures: Path) -> None:
    """An instructor's topic with the slug of one that now ships becomes that one."""
    notes = {path.stem: path.read_text("utf-8") for path in fixtures.glob("notes/*.md")}
    listed = yaml.load((fixtures / "topics.yaml").read_bytes(), yaml.CSafeLoader)
    topics = [
        Topic(
            slug=topic["slug"],
            title=topic["title"],
            section=Section(topic["section"]),
            weight=topic["weight"],
            core=topic["core"],
            position=position,
            note=notes.get(topic["slug"], ""),
        )
        for position, topic in enumerate(listed)
    ]
    Topic.objects.bulk_create(
        topics,
        update_conflicts=True,
        unique_fields=["slug"],
        update_fields=["title", "section", "weight", "core", "position", "note", "owner"],
    )


@transaction.atomic
def load_built_in_bank(fixtures: Path) -> None:
    """Publish what has changed as new versions, and retire what no longer ships."""
    load_topics(fixtures)
    built_in = Template.objects.filter(owner=None)
    stored = dict(built_in.values_list("slug", "current__source"))
    shipped = {
        path.stem: with_pictures_stored(
            path.read_text("utf-8"), None, partial(picture_beside, path.parent)
        )
        for path in sorted(fixtures.glob("questions/*/*.yaml"))
    }
    _add([source for slug, source in shipped.items() if slug not in stored])
    for slug, source in shipped.items():
        if stored.get(slug, source) != source:
            publish(source, owner=None)
    built_in.filter(slug__in=shipped).update(retired=False)
    built_in.exclude(slug__in=shipped).update(retired=True)
    memo.forget_all()


def _add(sources: list[str]) -> None:
    """As `publish` would, but all at once, since a first start waits for the whole bank."""
    topics = Topic.objects.in_bulk(field_name="slug")
    synopses = [Synopsis.read(source) for source in sources]
    templates = Template.objects.bulk_create(
        Template(slug=each.id, **mirrored_fields(each, topics[each.topic])) for each in synopses
    )
    versions = Version.objects.bulk_create(map(next_version, templates, sources, synopses))
    only_version = Version.objects.filter(template=OuterRef("pk")).values("pk")
    Template.objects.filter(owner=None, current=None).update(current=Subquery(only_version))
    for version, synopsis in zip(versions, synopses, strict=True):
        attach_pictures(version, synopsis)
