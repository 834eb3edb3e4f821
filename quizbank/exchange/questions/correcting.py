"""The keys of printed papers, worked out again for templates that have changed since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quizbank import engine
from quizbank.bank.models import Version
from quizbank.bank.versions import published
from quizbank.bank.wording import worded_differently
from quizbank.exchange.questions.models import PaperSet
from quizbank.exchange.questions.printing import Paper, PrintedQuestion
from quizbank.quizzes.models import Quiz


@dataclass(frozen=True, slots=True)
class Change:
    """What one newer version does to a set, in numbers of printed questions."""

    version: Version
    printed: int
    rekeyed: int
    reworded: int
    obstacles: list[tuple[str, int]]


def successors(paper_set: PaperSet) -> dict[int, Version]:
    """By each printed version that is out of date: the current one of its template.

    A copy with which the quiz was regraded stands for the template that it replaced.
    """
    printed = paper_set.printed.values_list("version", "version__template__current")
    current = dict(printed)
    for replaced, copy in _regraded_with(paper_set.quiz):
        current = {old: copy if new == replaced else new for old, new in current.items()}
    newer = {old: new for old, new in current.items() if new != old}
    versions = Version.objects.select_related("template").defer("source").in_bulk(newer.values())
    return {old: versions[new] for old, new in newer.items()}


def _regraded_with(quiz: Quiz) -> list[tuple[int, int]]:
    """For each regrade in turn, the current versions of the template and of what corrected it."""
    if not quiz.repaired:
        return []
    regrades = quiz.repairs.exclude(version=None).order_by("pk")
    return list(regrades.values_list("template__current", "version__template__current"))


def corrected(papers: Sequence[Paper], newer: Mapping[int, Version]) -> list[Paper]:
    return [
        replace(paper, questions=tuple(_corrected(each, newer) for each in paper.questions))
        for paper in papers
    ]


def changes(papers: Sequence[Paper], newer: Mapping[int, Version]) -> list[Change]:
    """`papers` have been corrected."""
    affected = defaultdict(list)
    for paper in papers:
        for question in paper.questions:
            if version := newer.get(question.version_id):
                affected[version].append(question)
    return [
        Change(
            version,
            printed=len(questions),
            rekeyed=sum(each.is_rekeyed for each in questions),
            reworded=sum(each.is_reworded for each in questions),
            obstacles=Counter(each.obstacle for each in questions if each.obstacle).most_common(),
        )
        for version, questions in affected.items()
    ]


def _corrected(question: PrintedQuestion, newer: Mapping[int, Version]) -> PrintedQuestion:
    if question.version_id not in newer:
        return question
    template = published(newer[question.version_id].pk).template
    try:
        variant = engine.rederive(template, question.variant.record())
        is_reworded = worded_differently(question.variant, variant)
    except engine.DrawError as error:
        return replace(question, obstacle=error.message)
    return replace(question, corrected=variant, is_reworded=is_reworded)
