"""Which versions may fill each line of a quiz.

Publishing pins them, and a line with no pins follows the bank. A rekey is applied on reading, so
taking one back needs nothing here.
"""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from quizbank.answers.models import Ruling
from quizbank.answers.rulings import Kind, family_of, rekeys
from quizbank.bank.freshness import those_repeating_keys
from quizbank.bank.models import Template, Version
from quizbank.bank.versions import published
from quizbank.courses.models import Membership
from quizbank.quizzes.course_bank import authors_of, course_templates
from quizbank.quizzes.models import Item, Quiz
from quizbank.site.sql.queries import by_ids

ByLine = dict[int, list[int]]  # ids of versions, by the id of their line


@by_ids
def rulings_in(quiz_id: int) -> QuerySet[Ruling]:
    return Ruling.objects.filter(quizzes=quiz_id)


def versions_of(quiz: Quiz, items: Sequence[Item], *, afresh: bool = False) -> ByLine:
    """What each line serves now or, `afresh`, would serve after an update from the bank."""
    own = rekeys(rulings_in(quiz.pk))
    offered = _offered(quiz, [item for item in items if afresh or not item.pins], own)
    corrected = corrections(own)
    return {
        item.pk: _once(corrected.get(pk, pk) for pk in offered.get(item.pk) or item.pins)
        for item in items
    }


def is_asked_in(quiz: Quiz, template: Template) -> bool:
    """Whether the quiz sets this template, or a copy that a rekey there has put in its place."""
    family = family_of(template.pk, _links(rekeys(rulings_in(quiz.pk))))
    serving = {pk for line in versions_of(quiz, list(quiz.items.all())).values() for pk in line}
    return not serving.isdisjoint(
        Version.objects.filter(template__in=family).values_list("pk", flat=True)
    )


def corrections(in_force: Sequence[Ruling]) -> dict[int, int]:
    """By each version that these rekeys replace, the one that stands in its place."""
    last = _last_rekeys(in_force)
    if not last:
        return {}
    versions = Version.objects.filter(template__in=last)
    return {
        pk: last[template].version_id or pk
        for pk, template, at in versions.values_list("pk", "template", "published_at")
        if at <= last[template].made_at
    }


def _last_rekeys(in_force: Sequence[Ruling]) -> dict[int, Ruling]:
    """By template. A rekey with a copy makes the two one question."""
    links = _links(in_force)
    return {each: rekey for rekey in in_force for each in family_of(rekey.template_id, links)}


def _offered(quiz: Quiz, items: Sequence[Item], own: Sequence[Ruling]) -> ByLine:
    """What the bank holds for these lines. A pool takes a corrected copy for its original."""
    if not items:
        return {}
    bank = course_templates(quiz.course_id).exclude(current=None).order_by("pk")
    current = dict(bank.values_list("pk", "current"))
    in_use = bank.in_use().values_list("pk", "topic", "difficulty", "tags")
    here = anywhere = _last_rekeys(own)
    if not all(item.template_id for item in items):
        taught = Membership.objects.instructors().filter(user__in=authors_of(quiz.course_id))
        theirs = Ruling.objects.filter(course__in=taught.values("course"))
        anywhere = _last_rekeys(rekeys(theirs.filter(kind__in=[Kind.REKEY, Kind.TAKE_BACK]))) | here

    def newest(template_id: int, rekeyed: dict[int, Ruling]) -> int | None:
        chosen = _chosen(rekeyed[template_id]) if template_id in rekeyed else template_id
        return current.get(chosen) or current.get(template_id)

    def offered(item: Item) -> Iterable[int | None]:
        if item.template_id:
            return [newest(item.template_id, here)]
        return (
            newest(pk, anywhere)
            for pk, topic, level, tags in in_use
            if item.matches(topic, level, tags)
        )

    lines = {item.pk: _once(offered(item)) for item in items}
    for pool in (item.pk for item in items if not item.template_id):
        known = _with_public_keys(quiz, lines[pool])
        lines[pool] = [version for version in lines[pool] if version not in known]
    return lines


def _with_public_keys(quiz: Quiz, versions: Sequence[int]) -> set[int]:
    """Practice shows their very keys, and the course's instructors cannot take them out of it."""
    practised = Template.objects.filter(current__in=versions, quiz_only=False)
    others = practised.exclude(owner__in=authors_of(quiz.course_id))
    return those_repeating_keys(list(others.values_list("current", flat=True)))


def _links(in_force: Sequence[Ruling]) -> list[tuple[int, int]]:
    return [(rekey.template_id, _chosen(rekey)) for rekey in in_force]


def _chosen(rekey: Ruling) -> int:
    return published(rekey.version_id).template_id


def _once(versions: Iterable[int | None]) -> list[int]:
    return list(dict.fromkeys(filter(None, versions)))
