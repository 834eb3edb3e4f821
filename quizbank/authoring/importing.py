"""Importing a batch of template files: all of them, or none."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from quizbank import engine
from quizbank.accounts.models import User
from quizbank.authoring.checking import Findings, inspect, with_full_check
from quizbank.authoring.files import SourceFile
from quizbank.authoring.publishing import Audience, store
from quizbank.bank.models import Template, Version
from quizbank.bank.pictures import with_pictures_stored
from quizbank.bank.versions import lock_bank_of
from quizbank.site import memo
from quizbank.site.refusal import Refused

_USE_THE_COMMAND = "Send fewer at a time, or ask the administrator to run `import_templates`."


@dataclass(frozen=True)
class Allowance:
    """How much checking one batch may ask for. Unchanged files cost none of it."""

    changed_files: int
    seconds: int


IN_THE_BROWSER = Allowance(changed_files=20, seconds=50)


@dataclass(frozen=True)
class CheckedFile:
    name: str
    source: str
    findings: Findings


@dataclass(frozen=True)
class ImportResult:
    faulty: tuple[CheckedFile, ...] = ()  # if there are any, nothing was imported
    versions: tuple[Version, ...] = ()
    unchanged: int = 0


def import_files(
    files: Sequence[SourceFile],
    owner: User,
    *,
    audience: Audience,
    may_update: bool,
    allowance: Allowance | None = None,
    progress: Callable[[str], None] = lambda message: None,
    clock: Callable[[], float] = time.monotonic,
) -> ImportResult:
    """Publish each new or changed file for `owner`, if every one of them passes the check."""
    if not files:
        raise Refused("There are no .yaml files to import.")
    started = clock()
    before = _current_sources(owner)
    files = [_with_pictures_stored(file, owner) for file in files]
    changed, names_by_id = _set_aside_unchanged(files, before)
    unchanged = len(files) - len(changed)
    if allowance and len(changed) > allowance.changed_files:
        raise Refused(
            f"{len(changed)} files are new or changed, and one upload can check "
            f"{allowance.changed_files}. {_USE_THE_COMMAND}"
        )

    candidates = []
    for place, file in enumerate(changed, start=1):
        progress(f"[{place}/{len(changed)}] checking {file.name}")
        source, findings = _read(file, owner)
        if template := findings.template:
            if problem := _id_problem(template.id, names_by_id, {} if may_update else before):
                findings = findings.plus(engine.Fault(template.id_line, problem))
            names_by_id.setdefault(template.id, file.name)
        seconds_left = started + allowance.seconds - clock() if allowance else None
        findings = with_full_check(findings, seconds_left)
        if allowance and clock() - started > allowance.seconds:
            raise Refused(
                f"An upload is given {allowance.seconds} seconds of checking, and they ran out at "
                f"file {place} of {len(changed)}, {file.name}. {_USE_THE_COMMAND}"
            )
        candidates.append(CheckedFile(file.name, source, findings))
    if faulty := tuple(each for each in candidates if each.findings.faults):
        return ImportResult(faulty=faulty)
    return ImportResult(
        versions=_store_all(candidates, owner, audience, before), unchanged=unchanged
    )


def _with_pictures_stored(file: SourceFile, owner: User) -> SourceFile:
    if not file.pictures:
        return file
    source = with_pictures_stored(engine.decode(file.data), owner, file.pictures.get)
    return SourceFile(file.name, source.encode())


def _current_sources(owner: User) -> dict[str, str]:
    return dict(Template.objects.filter(owner=owner).values_list("slug", "current__source"))


def _set_aside_unchanged(
    files: Sequence[SourceFile], current: Mapping[str, str]
) -> tuple[list[SourceFile], dict[str, str]]:
    """The files that need checking, and the names of the others by their ids."""
    ids_by_source = {source.strip(): slug for slug, source in current.items()}
    changed, names_by_id = [], {}
    for file in files:
        try:
            slug = ids_by_source.get(engine.decode(file.data).strip())
        except engine.TemplateError:
            slug = None
        if slug is None or slug in names_by_id:
            changed.append(file)
        else:
            names_by_id[slug] = file.name
    return changed, names_by_id


def _read(file: SourceFile, owner: User) -> tuple[str, Findings]:
    try:
        source = engine.decode(file.data)
    except engine.TemplateError as error:
        return "", Findings("", faults=error.faults)
    return source, inspect(source, owner)


def _id_problem(slug: str, names_by_id: Mapping[str, str], protected: Mapping[str, str]) -> str:
    if slug in names_by_id:
        return f"{names_by_id[slug]} has the id `{slug}` too. Change one."
    if slug in protected:
        return (
            f"You already have a question with the id `{slug}`. Change the id, or tick "
            "“Update my questions” to make this file its next version."
        )
    return ""


def _store_all(
    candidates: Sequence[CheckedFile], owner: User, audience: Audience, before: Mapping[str, str]
) -> tuple[Version, ...]:
    versions = []
    with transaction.atomic():
        lock_bank_of(owner)
        now = _current_sources(owner)
        for candidate in candidates:
            template = candidate.findings.template
            assert template
            if now.get(template.id) != before.get(template.id):
                raise Refused(f"Someone published `{template.id}` during the check. Try again.")
            versions.append(store(candidate.source, template, owner, owner, audience))
    memo.forget_all()
    return tuple(versions)
