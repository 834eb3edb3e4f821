"""Loading the bank that ships in fixtures/."""

from functools import partial
from pathlib import Path

import yaml
from django.db import transaction

from quizbank.bank.models import Section, Template, Topic
from quizbank.bank.pictures import with_pictures_stored
from quizbank.bank.versions import publish
from quizbank.engine.files import picture_beside
from quizbank.site import memo


def load_topics(fixtures: Path) -> None:
    """An instructor's topic with the slug of one that now ships becomes that one."""
    notes = {path.stem: path.read_text("utf-8") for path in fixtures.glob("notes/*.md")}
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
        for position, topic in enumerate(yaml.safe_load((fixtures / "topics.yaml").read_bytes()))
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
    for slug, source in shipped.items():
        if stored.get(slug) != source:
            publish(source, owner=None)
    built_in.filter(slug__in=shipped).update(retired=False)
    built_in.exclude(slug__in=shipped).update(retired=True)
    memo.forget_all()
