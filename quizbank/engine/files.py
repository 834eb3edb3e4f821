"""Template files on disk, and checking them."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from quizbank.engine.check import check_template
from quizbank.engine.document import decode
from quizbank.engine.expressions import did_you_mean
from quizbank.engine.faults import Fault, TemplateError
from quizbank.engine.template import Template, load_template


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
        return load_template(decode(path.read_bytes()))
    except OSError as error:
        raise TemplateError([Fault(1, f"The file cannot be read: {error.strerror}.")]) from None


def check_file(path: Path, *, draws: int, fixtures: Path) -> FileReport:
    """Run the publish check. A built-in question must also be filed under its topic and id."""
    try:
        template = load_file(path)
    except TemplateError as error:
        return FileReport(path, error.faults)
    report = check_template(template, draws=draws)
    built_in = path.resolve().is_relative_to((fixtures / "questions").resolve())
    return FileReport(
        path=path,
        faults=(*(_filing_faults(template, path, fixtures) if built_in else ()), *report.faults),
        id=template.id,
        id_line=template.id_line,
        topic=template.topic,
        tags=template.tags,
        kinds=tuple(part.kind for part in template.parts),
        distinct_variants=report.distinct_variants,
        mistakes=sum(part.mistake_count for part in template.parts),
        difficulty=template.difficulty,
        steps=template.step_count,
    )


def _filing_faults(template: Template, path: Path, fixtures: Path) -> list[Fault]:
    topics = yaml.load((fixtures / "topics.yaml").read_bytes(), yaml.CBaseLoader)
    slugs = [topic["slug"] for topic in topics]
    if template.topic not in slugs:
        unknown = f"topics.yaml has no topic `{template.topic}`."
        return [Fault(template.topic_line, unknown + did_you_mean(template.topic, slugs))]
    home = Path("questions", template.topic, f"{template.id}.yaml")
    if path.resolve() != (fixtures / home).resolve():
        return [Fault(template.id_line, f"By its topic and id, this file belongs at {home}.")]
    return []
