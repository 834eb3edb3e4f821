"""The item and topic terms that all students share.

Requests read a recent copy and never write them. A chore folds the logged evidence in.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db import transaction

from grading.mastery import TOPIC_PRIOR, Belief, Pull, Shared, item_prior
from quizbank.answers.evidence import Evidence
from quizbank.answers.models import Answer, SharedTerm
from quizbank.bank.versions import Published
from quizbank.site.memo import fresh_for

FOLD_BATCH = 2000
_EVIDENCE = ("template", "part", "topic__slug", "evidence")


def _item_key(template_id: int, part: str) -> str:
    return f"item/{template_id}/{part}"


def _topic_key(slug: str) -> str:
    return f"topic/{slug}"


@dataclass(frozen=True, eq=False)
class Terms:
    beliefs: Mapping[str, Belief]
    typical_items: Mapping[int, Belief]  # for each template, its middle part

    def shared(self, version: Published, part: str) -> Shared:
        item = self.beliefs.get(_item_key(version.template_id, part))
        topic = self.beliefs.get(_topic_key(version.topic.slug), TOPIC_PRIOR)
        return Shared(item or item_prior(version.template.difficulty), topic)


@fresh_for(seconds=30)
def recent_terms() -> Terms:
    beliefs = _stored_beliefs(SharedTerm.objects.all())
    items = defaultdict(list)
    for key, belief in sorted(beliefs.items(), key=lambda pair: pair[1].mean):
        if key.startswith("item/"):
            items[int(key.split("/")[1])].append(belief)
    return Terms(beliefs, {template: parts[len(parts) // 2] for template, parts in items.items()})


@transaction.atomic
def fold_waiting() -> int:
    """Fold one batch of logged evidence into the terms, and say how many answers it held."""
    waiting = Answer.objects.filter(awaits_fold=True).order_by("pk")
    claimed = waiting.select_for_update(skip_locked=True, of=["self"])
    rows = list(claimed.values_list("pk", *_EVIDENCE)[:FOLD_BATCH])
    if rows:
        _absorb(row[1:] for row in rows)
        Answer.objects.filter(pk__in=[row[0] for row in rows]).update(awaits_fold=False)
    return len(rows)


@transaction.atomic
def rebuild_terms() -> None:
    """Work every term out again from the log."""
    SharedTerm.objects.all().delete()
    folded = Answer.objects.current().filter(step__isnull=False, awaits_fold=False)
    _absorb(folded.order_by("pk").values_list(*_EVIDENCE).iterator())


def _absorb(rows: Iterable[tuple[int, str, str, list[float]]]) -> None:
    pulls: dict[str, Pull] = defaultdict(Pull)
    priors: dict[str, Belief] = {}
    for template_id, part, topic, stored in rows:
        evidence = Evidence.load(stored)
        for key, used, pull in (
            (_item_key(template_id, part), evidence.shared.item, evidence.item_pull),
            (_topic_key(topic), evidence.shared.topic, evidence.topic_pull),
        ):
            priors.setdefault(key, used)  # a term's first answer was logged with its prior
            pulls[key] += pull
    locked = SharedTerm.objects.filter(key__in=pulls).order_by("key").select_for_update()
    beliefs = priors | _stored_beliefs(locked)
    terms = []
    for key in sorted(pulls):
        belief = beliefs[key].absorb(pulls[key])
        terms.append(SharedTerm(key, round(belief.mean, 6), round(belief.variance, 6)))
    SharedTerm.objects.bulk_create(
        terms, update_conflicts=True, update_fields=["mean", "variance"], unique_fields=["key"]
    )


def _stored_beliefs(terms: Iterable[SharedTerm]) -> dict[str, Belief]:
    return {term.key: Belief(term.mean, term.variance) for term in terms}
