"""The one writer of verdicts: a check, grading, reopening, a regrade and `rebuild` all end here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.dispatch import Signal

from quizbank.answers.mastery import (
    Change,
    level_of,
    level_rose,
    levels_moved,
    rebuild_mastery,
    take_effect,
)
from quizbank.answers.models import Answer, Mastery, ServedVariant
from quizbank.answers.replaying import Replayed
from quizbank.answers.rows import COLUMNS, AnswerRow, Marked
from quizbank.bank.versions import Published
from quizbank.site.sql import bulk

# Students who practise while a regrade is being worked out are replayed with the lock held.
MOST_CAUGHT_UP = 25

# Sent inside the transaction, with the `variants` whose answers were logged or marked again.
log_changed = Signal()

_WRITTEN = [name for name in COLUMNS if name != "id"]
_values_of = attrgetter(*_WRITTEN)


class OvertakenError(Exception):
    """Another request changed the same rows first. Load them again and repeat the action."""


class LogUpdate:
    """Make it outside a transaction, since that is most of the work, and `write` it inside one."""

    def __init__(
        self,
        marked: Sequence[Marked],
        *,
        count_at: datetime | None = None,
        replayed: Sequence[Replayed] = (),
        in_place: bool = False,
    ) -> None:
        """With `count_at`, one student's new unaided answers take effect on their mastery then.

        A history that changes is replayed under the lock, unless it comes `replayed`.
        A row that changes is flagged and succeeded by another, or else mended `in_place`.
        """
        self._marked, self._count_at, self._replayed = marked, count_at, replayed
        self._counted: list[tuple[AnswerRow, Published]] = []
        self._disturbed: set[int] = set()
        flagged, mended, added = [], [], []
        for each in marked:
            for rewrite in each.rewrites:
                old, new = rewrite.old, rewrite.new
                if old and old.step is not None:
                    self._disturbed.add(old.student_id)
                if old and new and in_place:
                    mended.append((*_values_of(new), old.id))
                    continue
                if old:  # a replaced row that awaits a fold has its question's difficulty relearnt
                    flagged.append((True, old.step is not None, old.id))
                if new and rewrite.is_new_evidence and count_at:
                    self._counted.append((new, each.version))
                elif new:
                    added.append(new)
        self._statements = []
        if flagged or mended:
            self._statements += [
                bulk.update(Answer, ["replaced", "awaits_fold"], ["id"], flagged),
                bulk.update(Answer, _WRITTEN, ["id"], mended),
            ]
        if added:
            self._statements.append(_insert(added, awaits_fold=False))
        self._replays = _replays(replayed) if replayed else []

    def write(self) -> Change | None:
        """Locks are always taken in this order: attempts, then variants, then mastery."""
        claims = [(each.served, changes) for each in self._marked if (changes := _claim(each))]
        if not all(statement.run() for statement in (*_claiming(claims), *self._statements)):
            raise OvertakenError
        self._replay()
        change = None
        if self._counted and self._count_at:
            change = take_effect(self._counted, self._count_at)
            _insert((row for row, _ in self._counted), awaits_fold=True).run()
            _announce_a_level(self._counted, change)
        for served, changes in claims:
            vars(served).update(changes)
        ruled = {served.pk for served, changes in claims if "ruling_ids" in changes}
        if changed := [m.served for m in self._marked if m.rewrites or m.served.pk in ruled]:
            log_changed.send(Answer, variants=changed)
        return change

    def _replay(self) -> None:
        read = {r.mastery.pk: (r.mastery.steps, r.mastery.replays) for r in self._replayed}
        moved = set()
        if read:
            locked = Mastery.objects.filter(pk__in=read).order_by("pk").select_for_update()
            found = locked.values_list("pk", "steps", "replays")
            moved = {pk for pk, *now in found if (*now,) != read[pk]}
        if len(moved) > MOST_CAUGHT_UP:
            raise OvertakenError
        for statement in self._replays:
            statement.run()
        if students := [each.mastery.pk for each in self._replayed if each.at_other_levels]:
            levels_moved.send(Mastery, student_ids=students)
        for student in sorted(moved | (self._disturbed - read.keys())):
            rebuild_mastery(student)


def _claim(marked: Marked) -> dict[str, Any]:
    """The changes to a variant's row. Its revision guards its answers too, once it has some."""
    served, changes = marked.served, dict(marked.changes)
    ruling_ids = [ruling.pk for ruling in marked.rulings] or None
    version_id = marked.version.version_id
    rekeyed_to = version_id if version_id != served.version_id else None
    if (ruling_ids, rekeyed_to) != (served.ruling_ids, served.rekeyed_to_id):
        changes |= {"ruling_ids": ruling_ids, "rekeyed_to_id": rekeyed_to}
    if changes or any(rewrite.old for rewrite in marked.rewrites):
        changes["revision"] = served.revision + 1
    return changes


def _claiming(claims: Iterable[tuple[ServedVariant, dict[str, Any]]]) -> Iterator[bulk.Statement]:
    alike = defaultdict(list)
    for served, changes in claims:
        alike[(*changes,)].append((*changes.values(), served.pk, served.revision))
    for names, rows in alike.items():
        yield bulk.update(ServedVariant, names, ["id", "revision"], rows)


def _insert(rows: Iterable[AnswerRow], *, awaits_fold: bool) -> bulk.Statement:
    values = ((*_values_of(row), False, awaits_fold) for row in rows)
    return bulk.insert(Answer, [*_WRITTEN, "replaced", "awaits_fold"], values)


def _replays(replayed: Sequence[Replayed]) -> list[bulk.Statement]:
    scores = ((row.score, row.id) for each in replayed for row in each.shifted)
    states = ((r.learner.dump(), r.mastery.replays + 1, r.mastery.pk) for r in replayed)
    return [
        bulk.update(Answer, ["score"], ["id"], scores),
        bulk.update(Mastery, ["state", "replays"], ["student"], states),
    ]


def count_later(answers: Sequence[tuple[AnswerRow, Published]], now: datetime) -> None:
    """Let one student's logged answers take effect, now that their results are released."""
    if answers:
        change = take_effect(answers, now)
        filled = ["step", "evidence", "effective_at", "score"]
        rows = ((*attrgetter(*filled)(row), True, row.id) for row, _ in answers)
        bulk.update(Answer, [*filled, "awaits_fold"], ["id"], rows).run()
        _announce_a_level(answers, change)


def _announce_a_level(answers: Sequence[tuple[AnswerRow, Published]], change: Change) -> None:
    """Few answers raise a level, so the others pay nothing for what listens."""
    before = change.before.record
    rising = [
        row
        for row, version in answers
        if level_of(row.score) > level_of(before(version.topic.slug).score)
    ]
    if rising:
        level_rose.send(Mastery, answers=rising)
