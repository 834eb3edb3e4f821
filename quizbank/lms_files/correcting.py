"""The keys of printed papers, under the quiz's rulings and any version published since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from quizbank.answers.keys import keys_of
from quizbank.answers.models import Ruling
from quizbank.answers.rulings import Kind, Served, in_force, reaching, rekeys
from quizbank.bank.models import Version
from quizbank.bank.versions import published
from quizbank.bank.wording import worded_differently
from quizbank.lms_files.models import PaperSet
from quizbank.lms_files.printing import Paper, PrintedQuestion
from quizbank.quizzes.course_bank import versions_seen_by


@dataclass(frozen=True, slots=True)
class Successor:
    """What now marks the questions that were printed from one version."""

    version: Version
    rulings: Sequence[Ruling]


@dataclass(frozen=True, slots=True)
class Correction:
    """What one newer version does to a set, in numbers of printed questions."""

    version: Version
    printed: int
    rekeyed: int
    reworded: int
    obstacles: list[tuple[str, int]]


def successors(paper_set: PaperSet, papers: Sequence[Paper]) -> dict[int, Successor]:
    """By each printed version that is out of date or has been ruled on."""
    holding = list(paper_set.quiz.rulings.all())
    known = versions_seen_by(paper_set.quiz.course_id).values_list("template", "pk")
    latest, found = dict(known), {}
    chosen = {ruling.version_id for ruling in holding if ruling.kind == Kind.REKEY}
    taken_back = chosen - {rekey.version_id for rekey in rekeys(holding)}
    for printed, question in {q.version_id: q for paper in papers for q in paper.questions}.items():
        served = Served(published(printed), question.variant, paper_set.drawn_at)
        rulings = reaching(served, [], holding)
        ruled = [printed, *(rekey.version_id or printed for rekey in rekeys(rulings))][-1]
        newest = max(ruled, latest.get(published(ruled).template_id, ruled))
        newest = ruled if newest in taken_back else newest
        if newest != ruled:  # paper has no marks to protect, so it needs no ruling for this
            rulings.append(Ruling(kind=Kind.REKEY, version_id=newest))
        if any(ruling.kind != Kind.TAKE_BACK for ruling in in_force(rulings)):
            found[printed] = Successor(Version.objects.defer("source").get(pk=newest), rulings)
    return found


def corrected(papers: Sequence[Paper], newer: Mapping[int, Successor], at: datetime) -> list[Paper]:
    return [
        replace(paper, questions=tuple(_corrected(each, newer, at) for each in paper.questions))
        for paper in papers
    ]


def changes(papers: Sequence[Paper], newer: Mapping[int, Successor]) -> list[Correction]:
    """`papers` have been corrected."""
    affected = defaultdict(list)
    for paper in papers:
        for question in paper.questions:
            if successor := newer.get(question.version_id):
                affected[successor.version].append(question)
    return [
        Correction(
            version,
            printed=len(questions),
            rekeyed=sum(each.is_rekeyed for each in questions),
            reworded=sum(each.is_reworded for each in questions),
            obstacles=Counter(each.obstacle for each in questions if each.obstacle).most_common(),
        )
        for version, questions in affected.items()
    ]


def _corrected(
    question: PrintedQuestion, newer: Mapping[int, Successor], at: datetime
) -> PrintedQuestion:
    if question.version_id not in newer:
        return question
    served = Served(published(question.version_id), question.variant, at)
    keys = keys_of(served, newer[question.version_id].rulings)
    return replace(
        question,
        corrected=keys.variant,
        awarded=keys.awarded,
        is_reworded=worded_differently(question.variant, keys.variant),
        obstacle=keys.obstacles[-1][1] if keys.obstacles else "",
    )
