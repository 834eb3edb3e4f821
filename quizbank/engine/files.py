"""Template files on disk, and checking them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import yaml

from quizbank.engine.check import Report, check_template
from quizbank.engine.document import decode
from quizbank.engine.faults import Fault, TemplateError
from quizbank.engine.pictures.cleaning import MAX_BYTES, clean
from quizbank.engine.pictures.svg import UnfitPicture
from quizbank.engine.template import Template, find_topic, load_template


@dataclass(frozen=True)
class FileReport:
    """The part of a check's report that a command prints; it can cross between processes."""

    path: Path
    faults: tuple[Fault, ...]
    id: str | None = None
    id_line: int = 1
    topic: str | None = None
    tags: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    distinct_variants: int = 0
    mistakes: int = 0
    difficulty: int | None = None
    steps: int = 0


def template_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix in (".yaml", ".yml"))


def load_file(path: Path) -> Template:
    try:
        template = load_template(decode(path.read_bytes()))
    except OSError as error:
        raise TemplateError([Fault(1, f"The file cannot be read: {error.strerror}.")]) from None
    slips = [*template.slips, *_picture_faults(template, path.parent)]
    return replace(template, slips=TemplateError(slips).faults)


def picture_beside(folder: Path, name: str) -> bytes | None:
    """The picture that a template file in `folder` names. It may lie there or further in."""
    path = folder / name
    if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
        return None
    with path.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)


def _picture_faults(template: Template, folder: Path) -> Iterator[Fault]:
    for picture in template.pictures:
        try:
            if (data := picture_beside(folder, picture.name)) is None:
                yield picture.missing("Put its file in the same folder as this one.")
            else:
                clean(data)
        except (UnfitPicture, OSError) as error:
            yield Fault(picture.line, f"`{picture.name}` cannot be used. {error}")


def check_file(path: Path, *, draws: int, fixtures: Path) -> FileReport:
    """Run the publish check. A built-in question must also heed its advice, and be well filed."""
    try:
        template = load_file(path)
    except TemplateError as error:
        return FileReport(path, error.faults)
    report = check_template(template, draws=draws)
    built_in = path.resolve().is_relative_to((fixtures / "questions").resolve())
    return FileReport(
        path=path,
        faults=(*(_built_in_faults(report, path, fixtures) if built_in else ()), *report.faults),
        id=template.id,
        id_line=template.id_line,
        topic=_built_in_topic(template.topic, fixtures) or template.topic,
        tags=template.tags,
        kinds=tuple(part.kind for part in template.parts),
        distinct_variants=report.distinct_variants,
        mistakes=sum(part.mistake_count for part in template.parts),
        difficulty=template.difficulty,
        steps=template.step_count,
    )


def _built_in_topic(written: str, fixtures: Path) -> str | None:
    """The slug of the built-in topic that has this slug or title."""
    topics = yaml.load((fixtures / "topics.yaml").read_bytes(), yaml.CBaseLoader)
    return find_topic(written, {topic["slug"]: topic["title"] for topic in topics})


def _built_in_faults(report: Report, path: Path, fixtures: Path) -> Iterator[Fault]:
    template = report.template
    assert template
    home = Path("questions", template.topic, f"{template.id}.yaml")
    if _built_in_topic(template.topic, fixtures) != template.topic:
        yield Fault(template.topic_line, f"topics.yaml has no topic `{template.topic}`.")
    elif path.resolve() != (fixtures / home).resolve():
        yield Fault(template.id_line, f"By its topic and id, this file belongs at {home}.")
    lines = {part.name: part.line for part in template.parts}
    for echo in report.echoes:
        yield Fault(lines[echo.part], str(echo))
