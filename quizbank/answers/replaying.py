"""Replaying students' histories as a regrade would leave them, with nothing written."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, starmap
from operator import attrgetter

from grading.mastery import Learner, Standing, standing
from quizbank.answers.evidence import shared_in
from quizbank.answers.mastery import advance, level_of, step_of
from quizbank.answers.models import Answer, Mastery
from quizbank.answers.rows import AnswerRow, Rewrite
from quizbank.bank.models import Topic
from quizbank.site.batching import batched

STUDENTS_A_QUERY = 100


@dataclass(slots=True)
class PastAnswer:
    """As much of an answer as a replay needs."""

    id: int
    student_id: int
    template_id: int
    topic_id: int
    part: str
    status: str
    diagnosis: str
    guess_chance: float
    effective_at: datetime
    evidence: list[float]
    score: float


# By an answer's id, what it becomes: None if it is struck out.
Successors = dict[int, AnswerRow | PastAnswer | None]


@dataclass(frozen=True, slots=True)
class MasteryMove:
    topic: Topic
    before: Standing
    after: Standing

    @property
    def points(self) -> int:
        return self.after.points - self.before.points


@dataclass(frozen=True, slots=True)
class Replayed:
    mastery: Mastery  # as it was
    learner: Learner
    moves: list[MasteryMove]
    shifted: list[PastAnswer]  # answers that stand, but after which the score is now another
    at_other_levels: Successors  # the answers after which they now stand at another level


def replay_all(rewrites: Sequence[Rewrite], now: datetime, *, whole: bool) -> list[Replayed]:
    """Fills in the new rows' evidence and score.

    A topic's score rests on that topic's answers alone, so a preview does not need the `whole`.
    """
    by_student: dict[int, dict[int, Rewrite]] = defaultdict(dict)
    touched = set()
    for rewrite in rewrites:
        if rewrite.old and rewrite.old.id and rewrite.old.step is not None:
            by_student[rewrite.old.student_id][rewrite.old.id] = rewrite
            touched |= {row.topic_id for row in (rewrite.old, rewrite.new) if row}
    topics = Topic.objects.defer("note").in_bulk()
    slugs = {pk: topic.slug for pk, topic in topics.items()}
    replayed = []
    for mastery, history in _histories(sorted(by_student), None if whole else touched):
        own = by_student[mastery.pk]
        learner, shifted, at_other_levels = _replay(history, own, slugs)
        moves = _moves(Learner.load(mastery.state), learner, [topics[pk] for pk in touched], now)
        replayed.append(Replayed(mastery, learner, moves, shifted, at_other_levels))
    return replayed


def _replay(
    history: Iterable[PastAnswer], rewrites: Mapping[int, Rewrite], slugs: Mapping[int, str]
) -> tuple[Learner, list[PastAnswer], Successors]:
    learner, shifted = Learner(), []
    at_other_levels: Successors = {}
    disturbed: set[int] = set()  # the topics in which a rewritten answer has been met
    for answer in history:
        shared, logged = shared_in(answer.evidence), answer.score
        if rewrite := rewrites.get(answer.id):
            disturbed.add(answer.topic_id)
            if new := rewrite.new:
                disturbed.add(new.topic_id)
                learner = advance(learner, new, slugs[new.topic_id], shared)
            if not new or new.topic_id != answer.topic_id or _levels_differ(new.score, logged):
                at_other_levels[answer.id] = new
            continue
        learner = step_of(learner, answer, slugs[answer.topic_id], shared).learner
        if answer.topic_id in disturbed:
            answer.score = learner.record(slugs[answer.topic_id]).score
            if answer.score != logged:
                shifted.append(answer)
                if _levels_differ(answer.score, logged):
                    at_other_levels[answer.id] = answer
    return learner, shifted, at_other_levels


def _levels_differ(score: float | None, other: float) -> bool:
    return level_of(score) != level_of(other)


def _histories(
    students: Sequence[int], topics: Collection[int] | None
) -> Iterator[tuple[Mastery, Iterator[PastAnswer]]]:
    counted = Answer.objects.current().filter(step__isnull=False).order_by("student", "step")
    if topics is not None:
        counted = counted.filter(topic__in=topics)
    for batch in batched(students, STUDENTS_A_QUERY):
        masteries = Mastery.objects.in_bulk(batch)
        rows = counted.filter(student__in=masteries).values_list(*PastAnswer.__slots__)
        for student, history in groupby(starmap(PastAnswer, rows), attrgetter("student_id")):
            yield masteries[student], history


def _moves(
    before: Learner, after: Learner, topics: list[Topic], now: datetime
) -> list[MasteryMove]:
    at = now.timestamp()
    moves = [
        MasteryMove(topic, standing(before, topic.slug, at), standing(after, topic.slug, at))
        for topic in sorted(topics, key=attrgetter("pk"))
    ]
    return [move for move in moves if move.points or move.before.level != move.after.level]
