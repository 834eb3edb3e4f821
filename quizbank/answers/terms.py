"""The item and topic terms that all students share.

Requests read a recent copy and never write them. Periodic work folds the logged evidence in.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Q, QuerySet

from grading.mastery import TOPIC_PRIOR, Belief, Pull, Shared, item_prior
from quizbank.answers.evidence import Evidence
from quizbank.answers.models import Answer, SharedTerm
from quizbank.bank.models import Topic
from quizbank.bank.versions import Published
from quizbank.site.batching import batched
from quizbank.site.memo import fresh_for
from quizbank.site.sql import bulk

IDS_A_QUERY = 2000
_OR_UPDATE = 'ON CONFLICT ("key") DO UPDATE SET mean = excluded.mean, variance = excluded.variance'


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
        return Shared(
            item or item_prior(version.template.difficulty), self.topic(version.topic.slug)
        )

    def topic(self, slug: str) -> Belief:
        return self.beliefs.get(_topic_key(slug), TOPIC_PRIOR)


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
    """Fold the evidence logged since last time into the terms. Returns how many answers it held.

    It all goes in as one batch, since all of it was weighed against the same stale terms.
    """
    waiting = Answer.objects.current().filter(awaits_fold=True).order_by("pk")
    ids = list(waiting.select_for_update(skip_locked=True).values_list("pk", flat=True))
    beliefs: dict[str, Belief] = {}
    pulls: dict[str, Pull] = defaultdict(Pull)
    for batch in batched(ids, IDS_A_QUERY):
        answers = Answer.objects.filter(pk__in=batch)
        for key, prior, pull in _pulls(answers):
            beliefs.setdefault(key, prior)
            pulls[key] += pull
        answers.update(awaits_fold=False)
    stored = SharedTerm.objects.filter(key__in=pulls).order_by("key").select_for_update()
    beliefs |= _stored_beliefs(stored)
    _store({key: belief.absorb(pulls[key]) for key, belief in beliefs.items()})
    return len(ids)


@transaction.atomic
def rebuild_terms() -> None:
    """Work every term out again from the log, one answer at a time."""
    beliefs = _learnt(Answer.objects.all())
    SharedTerm.objects.all().delete()
    _store(beliefs)


def relearn_replaced() -> None:
    """Do the same for the questions and topics whose evidence has been marked again or withdrawn.

    The flag that asks for it is written with the new marks, and cleared with the new terms, so a
    server that is killed in between loses nothing. It reads with no lock held.
    """
    replaced = Answer.objects.filter(replaced=True, awaits_fold=True)
    ids = list(replaced.values_list("pk", flat=True))
    if not ids:
        return
    touched = Answer.objects.filter(variant__in=replaced.values("variant"))
    pairs = set(touched.values_list("template", "topic").distinct())
    template_ids, topic_ids = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    items = tuple(_item_key(template_id, "") for template_id in template_ids)
    slugs = Topic.objects.filter(pk__in=topic_ids).values_list("slug", flat=True)
    topics = {_topic_key(slug) for slug in slugs}
    learnt = _learnt(Answer.objects.filter(Q(template__in=template_ids) | Q(topic__in=topic_ids)))
    with transaction.atomic():
        for prefix in items:
            SharedTerm.objects.filter(key__startswith=prefix).delete()
        SharedTerm.objects.filter(key__in=topics).delete()
        _store({key: learnt[key] for key in learnt if key in topics or key.startswith(items)})
        for batch in batched(ids, IDS_A_QUERY):
            Answer.objects.filter(pk__in=batch).update(awaits_fold=False)
    recent_terms.forget()


def _learnt(answers: QuerySet[Answer]) -> dict[str, Belief]:
    beliefs: dict[str, Belief] = {}
    folded = answers.filter(replaced=False, step__isnull=False, awaits_fold=False)
    for key, prior, pull in _pulls(folded):
        beliefs[key] = beliefs.get(key, prior).absorb(pull)
    return beliefs


def _pulls(answers: QuerySet[Answer]) -> Iterator[tuple[str, Belief, Pull]]:
    """Each pull, with its term's prior. A regraded answer keeps its place in the order."""
    rows = answers.order_by("effective_at", "pk").values_list(
        "template", "template__difficulty", "part", "topic__slug", "evidence"
    )
    for template_id, difficulty, part, topic, stored in rows.iterator():
        assert stored is not None
        evidence = Evidence.load(stored)
        yield _item_key(template_id, part), item_prior(difficulty), evidence.item_pull
        yield _topic_key(topic), TOPIC_PRIOR, evidence.topic_pull


def _store(beliefs: Mapping[str, Belief]) -> None:
    terms = [
        (key, round(beliefs[key].mean, 6), round(beliefs[key].variance, 6))
        for key in sorted(beliefs)
    ]
    insert = bulk.insert(SharedTerm, ["key", "mean", "variance"], terms)
    replace(insert, sql=f"{insert.sql} {_OR_UPDATE}").run()


def _stored_beliefs(terms: QuerySet[SharedTerm]) -> dict[str, Belief]:
    rows = terms.values_list("key", "mean", "variance")
    return {key: Belief(mean, variance) for key, mean, variance in rows}
