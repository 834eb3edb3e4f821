"""The keys of printed papers, worked out again for templates that have changed since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quizbank import engine
from quizbank.answers.rulings import rekeys
from quizbank.bank.models import Version
from quizbank.bank.versions import published
from quizbank.bank.wording import worded_differently
from quizbank.lms_files.models import PaperSet
from quizbank.lms_files.printing import Paper, PrintedQuestion
from quizbank.quizzes.course_bank import versions_seen_by
from quizbank.quizzes.pins import corrections, rulings_in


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
    quiz, printed = paper_set.quiz, set(paper_set.printed.values_list("version", flat=True))
    rekeyed = corrections(rekeys(rulings_in(quiz.pk)))
    chosen = {old: rekeyed.get(old, old) for old in printed}
    versions = Version.objects.defer("source").in_bulk(chosen.values())
    seen = versions_seen_by(quiz.course_id).filter(template__versions__in=versions).defer("source")
    latest = {version.template_id: version for version in seen}
    newer = {
        old: latest.get(versions[new].template_id, versions[new]) for old, new in chosen.items()
    }
    return {old: new for old, new in newer.items() if new.pk > old or chosen[old] != old}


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
