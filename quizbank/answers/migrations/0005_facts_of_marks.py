"""Recover what was served, checked and ruled from rows that repairs had changed in place.

No score or verdict is touched. Where today's rule gives another, a ruling carries the old one.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import groupby, product
from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import F, Q
from django.utils import timezone

from quizbank import engine
from quizbank.answers.marks import Check, outcome
from quizbank.answers.rulings import Kind, OpenVersion, Served, family_of, reaching
from quizbank.answers.worth import Worth
from quizbank.bank.versions import Published
from quizbank.site.batching import batched

BATCH = 500
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def recover_facts(apps: Any, schema_editor: Any) -> None:
    @cache
    def open_version(pk: int) -> Published:
        row = apps.get_model("bank", "Version").objects.get(pk=pk)
        template = engine.load_template(row.source)
        return Published(pk, row.template_id, row.topic, template, row.published_at)

    _restore_variants(apps)
    _date_releases(apps)
    _recover_checks(apps, schema_editor.connection, open_version)
    own = _make_rulings(apps, schema_editor.connection)
    _link_and_carry(apps, own, open_version)


def _restore_variants(apps: Any) -> None:
    variants = apps.get_model("answers", "ServedVariant").objects
    for ids in batched(list(variants.exclude(original=None).values_list("pk", flat=True)), BATCH):
        for pk, (version, record) in variants.filter(pk__in=ids).values_list("pk", "original"):
            variants.filter(pk=pk).update(version=version, record=record)


def _date_releases(apps: Any) -> None:
    """`released_at` holds when the results were first seen. What changed later was not counted."""
    attempts = apps.get_model("quizzes", "Attempt").objects
    changed = Q(seconds_paused__gt=0) | Q(late_saves__accepted_at__isnull=False)
    for attempt in attempts.filter(changed).exclude(released_at=None).distinct():
        seen = (attempt.released_at - EPOCH) // timedelta(milliseconds=1)
        attempt.released_sheet = [
            {
                **entry,
                "answers": {part: _as_at(seen, *cell) for part, cell in entry["answers"].items()},
            }
            for entry in attempt.sheet
        ]
        attempt.save(update_fields=["released_sheet"])
    attempts.filter(scores_released=True, released_at=None).update(released_at=F("ended_at"))


def _as_at(seen: int, typed: str, stamp: int) -> list[Any]:
    return [typed, stamp] if stamp <= seen else ["", 0]


def _recover_checks(apps: Any, connection: Any, open_version: OpenVersion) -> None:
    model = apps.get_model("answers", "ServedVariant")
    answers = apps.get_model("answers", "Answer").objects.order_by("variant", "pk")
    field, table = model._meta.get_field("checks"), model._meta.db_table
    practised = model.objects.filter(in_quiz=False).order_by("pk").values_list("pk", flat=True)
    columns = ["variant", "part", "try_number", "typed", "answered_at", "status", "step"]
    for ids in batched(list(practised), BATCH):
        rows = answers.filter(variant__in=ids).values_list(*columns, named=True)
        found = []
        for pk, tries in groupby(rows, lambda row: row.variant):
            checks = [check.dump() for check in _checks(list(tries), model, open_version)]
            found.append((field.get_db_prep_save(checks, connection), pk))
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {table} SET checks = %s WHERE id = %s", found)


def _checks(rows: list[Any], model: Any, open_version: OpenVersion) -> Iterator[Check]:
    """Only a try's first row was marked from the real boxes. Going back to one logged none."""
    firsts: dict[tuple[str, int], Any] = {}
    for row in rows:
        firsts.setdefault((row.part, row.try_number), row)
    checks: list[dict[str, Any]] = []
    for row in firsts.values():
        last = checks[-1] if checks else {}
        if not last or row.part in last or row.answered_at != next(iter(last.values())).answered_at:
            checks.append({})
        checks[-1][row.part] = row
    earlier: dict[str, list[str]] = defaultdict(list)
    for check in checks:
        for part, row in check.items():
            earlier[part].insert(0, row.typed)
        choices = [texts[:1] if part in check else texts for part, texts in earlier.items()]
        possible = [dict(zip(earlier, texts, strict=True)) for texts in product(*choices)]
        if len(possible) > 1:
            served = model.objects.get(pk=rows[0].variant)
            variant = engine.reopen(open_version(served.version_id).template, served.record)
            possible = [boxes for boxes in possible if _explains(variant, boxes, check)] or possible
        counted = [part for part, row in check.items() if row.step is not None]
        yield Check(next(iter(check.values())).answered_at, possible[0], list(check), counted)


def _explains(variant: engine.Variant, boxes: dict[str, str], check: dict[str, Any]) -> bool:
    marks = engine.mark(variant, boxes)
    return all(mark.status == check[mark.part].status for mark in marks if mark.part in check)


def _make_rulings(apps: Any, connection: Any) -> dict[int, list[int]]:
    """Each repair becomes the ruling with its id. Returns each variant's own rulings."""
    ruling_model = apps.get_model("answers", "Ruling")
    regraded = apps.get_model("regrading", "Regraded")
    own: dict[int, list[int]] = defaultdict(list)
    made: list[Any] = []
    unwidenings = []
    for repair in apps.get_model("regrading", "Repair").objects.order_by("pk"):
        log = list(repair.repaired.defer("old_record"))
        alike = [each for each in made if each.course_id == repair.course_id]
        links = [(each.template_id, each.version.template_id) for each in alike if each.version]
        family = family_of(repair.template_id, links)
        on_it = [each for each in alike if each.template_id in family]
        same = ["token", "author_id", "reason", "template_id", "course_id", "description", "reach"]
        same += ["never_lower", "kind", "version_id", "part", "tolerance", "marks", "id"]
        ruling = ruling_model(made_at=repair.applied_at, **{n: getattr(repair, n) for n in same})
        if repair.kind == "unaward":
            ruling.kind = Kind.TAKE_BACK
            ruling.revokes = [each.pk for each in on_it if each.kind == Kind.AWARD]
        if repair.kind == Kind.SET_MARK and log:
            ruling.variant_id = log[0].variant_id
        ruling.save(force_insert=True)
        ruling.quizzes.set(repair.quizzes.values_list("pk", flat=True))
        made.append(ruling)
        scores = ["variant_id", "old_score", "new_score", "spared_from", "before_release"]
        entries = (regraded(ruling=ruling, **{n: getattr(row, n) for n in scores}) for row in log)
        regraded.objects.bulk_create(entries, batch_size=BATCH)
        for row in log:  # whether a rekey reaches a later start is for `reaching` to say
            if repair.kind != Kind.REKEY or row.variant_id <= repair.last_variant:
                own[row.variant_id].append(ruling.pk)
        # A regrade by the version that already marked a question was the way to end a widening.
        widenings = [each.pk for each in on_it if each.kind == Kind.WIDEN]
        at_the_time = [row for row in log if row.variant_id <= repair.last_variant]
        if widenings and any(row.old_version_id == repair.version_id for row in at_the_time):
            unwidenings.append((ruling, widenings, [row.variant_id for row in log]))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [ruling_model]):
            cursor.execute(statement)
    for rekey, widenings, variants in unwidenings:
        same = ["author_id", "made_at", "reason", "template_id", "course_id", "reach"]
        take_back = ruling_model.objects.create(
            kind=Kind.TAKE_BACK,
            revokes=widenings,
            description="Take back the wider range",
            **{name: getattr(rekey, name) for name in same},
        )
        take_back.quizzes.set(rekey.quizzes.all())
        for variant in variants:
            own[variant].append(take_back.pk)
    return own


def _link_and_carry(apps: Any, own: dict[int, list[int]], open_version: OpenVersion) -> None:
    """For all that a repair reached, and for answers that could not be read and perhaps now can."""
    variants = apps.get_model("answers", "ServedVariant").objects
    answers = apps.get_model("answers", "Answer").objects.filter(replaced=False)
    questions = apps.get_model("quizzes", "Question").objects.select_related("attempt")
    rulings = apps.get_model("answers", "Ruling").objects
    by_id = rulings.in_bulk()
    holding = cache(
        lambda quiz: [by_id[r.pk] for r in rulings.filter(quizzes=quiz)] if quiz else []
    )
    ids = {*own, *variants.exclude(original=None).values_list("pk", flat=True)}
    ids.update(answers.filter(status="invalid").values_list("variant", flat=True))
    with_rulings = questions.filter(attempt__quiz__rulings__isnull=False, score__isnull=False)
    ids.update(with_rulings.values_list("variant", flat=True))
    for batch in batched(sorted(ids), BATCH):
        question_of = {each.variant_id: each for each in questions.filter(variant__in=batch)}
        logged = defaultdict(list)
        for row in answers.filter(variant__in=batch):
            logged[row.variant_id].append(row)
        for served in variants.filter(pk__in=batch):
            version, question = open_version(served.version_id), question_of.get(served.pk)
            facts = Served(
                version, engine.reopen(version.template, served.record), served.served_at
            )
            held = holding(question.attempt.quiz_id) if question else []
            reached = reaching(facts, [by_id[pk] for pk in own[served.pk]], held, open_version)
            checks = _checks_now(served, question)
            worth = Worth(question.marks, question.attempt.scheme) if question else None
            found = outcome(facts, checks, reached, worth, open_version)
            if not (found.keys.applied or own[served.pk]):
                reached = []
            stored = {(row.part, row.try_number): row.status for row in logged[served.pk]}
            today = {(each.part.name, each.number): each.status for each in found.tries}
            score = question.score if question and checks else None
            if checks and (stored, score) != (today, found.score):
                reached.append(
                    _carry(rulings, served, question, reached, checks, logged[served.pk])
                )
            if reached:
                rekeyed_to = found.keys.version.version_id
                variants.filter(pk=served.pk).update(
                    ruling_ids=[ruling.pk for ruling in reached],
                    rekeyed_to=None if rekeyed_to == served.version_id else rekeyed_to,
                )


def _checks_now(served: Any, question: Any) -> list[Check]:
    if question is None:
        return [Check.load(stored) for stored in served.checks or ()]
    if question.score is None:
        return []
    cells = question.attempt.sheet[question.position]["answers"]
    boxes = {part: typed.strip() for part, (typed, _) in cells.items()}
    return [Check(served.served_at, boxes, list(boxes), is_sheet=True)]


def _carry(
    rulings: Any,
    served: Any,
    question: Any,
    reached: list[Any],
    checks: list[Check],
    rows: list[Any],
) -> Any:
    tries = [[r.part, r.try_number, r.status, r.diagnosis, r.reveals_key] for r in rows]
    return rulings.create(
        kind=Kind.CARRY,
        template_id=served.version.template_id,
        course_id=served.course_id or (reached[-1].course_id if reached else None),
        variant_id=served.pk,
        marks=question.score if question and question.override is None else None,
        verdicts={"boxes": checks[-1].boxes, "tries": tries},
        made_at=timezone.now(),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("answers", "0004_rulings"),
        ("quizzes", "0004_rulings"),
        ("regrading", "0002_regraded"),
    ]

    operations = [migrations.RunPython(recover_facts, migrations.RunPython.noop)]
