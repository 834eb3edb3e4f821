"""Loading the bank that ships in fixtures/."""

from pathlib import Path

import yaml
from django.db import transaction

from quizbank.bank.models import Template, Topic
from quizbank.bank.versions import publish
from quizbank.site import memo


def load_topics(fixtures: Path) -> None:
    topics = yaml.safe_load((fixtures / "topics.yaml").read_bytes())
    for position, topic in enumerate(topics):
        note = fixtures / "notes" / f"{topic['slug']}.md"
        details = {
            "title": topic["title"],
            "core": topic["core"],
            "position": position,
            "owner": None,  # an instructor may have added it before it shipped
            "note": note.read_text("utf-8") if note.exists() else "",
        }
        Topic.objects.update_or_create(details, slug=topic["slug"])


@transaction.atomic
def load_built_in_bank(fixtures: Path) -> None:
    """Publish what has changed as new versions, and retire what no longer ships."""
    load_topics(fixtures)
    built_in = Template.objects.filter(owner=None)
    stored = dict(built_in.values_list("slug", "current__source"))
    shipped = {
        path.stem: path.read_text("utf-8") for path in sorted(fixtures.glob("questions/*/*.yaml"))
    }
    for slug, source in shipped.items():
        if stored.get(slug) != source:
            publish(source, owner=None)
    built_in.filter(slug__in=shipped).update(retired=False)
    built_in.exclude(slug__in=shipped).update(retired=True)
    memo.forget_all()
