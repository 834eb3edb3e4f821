"""The template: its schema, and loading one from YAML with everything compiled."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from quizbank.engine.compiled import Calculation, Passage, Scope
from quizbank.engine.document import Node, normalised, parse
from quizbank.engine.expressions import Expression, did_you_mean
from quizbank.engine.faults import Fault, TemplateError
from quizbank.engine.fields import Fields
from quizbank.engine.indentation import misindented
from quizbank.engine.kinds import DEFAULT_KIND, KINDS
from quizbank.engine.kinds.base import Names, PartTemplate
from quizbank.engine.kinds.keyed import KeyedTemplate
from quizbank.engine.kinds.text import tidy
from quizbank.engine.pictures.references import Reference, references, slips_in

MAX_VARIABLES = 100
MAX_CONDITIONS = 40
MAX_PARTS = 12
MAX_STEPS = 8
MAX_HINTS = 10
MAX_TAGS = 20
MAX_TITLE_LENGTH = 120
DEFAULT_DIFFICULTY = 2


@dataclass(frozen=True)
class Variable:
    name: str
    calculation: Calculation

    @property
    def samples(self) -> bool:
        return self.calculation.expression.samples


@dataclass(frozen=True, eq=False)
class Template:
    id: str
    title: str
    topic: str  # its slug, or its title
    tags: tuple[str, ...]
    difficulty: int
    variables: tuple[Variable, ...]
    conditions: dict[str, tuple[Calculation, ...]]  # by the variable or part that they wait for
    question: Passage
    parts: tuple[PartTemplate, ...]
    hints: tuple[Passage, ...]
    solution: Passage | None
    topic_line: int
    id_line: int
    pictures: tuple[Reference, ...] = ()
    slips: tuple[Fault, ...] = ()  # it can be served with these, but not published

    @property
    def hint_count(self) -> int:
        return len(self.hints)

    @property
    def step_count(self) -> int:
        return sum(len(part.steps) for part in self.parts)

    def solution_steps(self, only: str | None = None) -> list[Passage]:
        """The shared working, then each part's. A part served alone brings those it builds on."""
        wanted = {only} if only else {part.name for part in self.parts}
        for part in reversed(self.parts):
            if part.name in wanted:
                wanted |= part.builds_on
        steps = [self.solution, *(part.solution for part in self.parts if part.name in wanted)]
        return [step for step in steps if step]

    @property
    def samples(self) -> bool:
        """Whether its numbers change from draw to draw."""
        return any(variable.samples for variable in self.variables)

    def drawn_values(self, scope: Scope) -> dict[str, Any]:
        """What chance decided, as far as `scope` has got."""
        drawn = (variable.name for variable in self.variables if variable.samples)
        return {name: scope[name] for name in drawn if name in scope}


def load_template(source: str) -> Template:
    """Compile `source`, or raise `TemplateError` with every fault in it."""
    try:
        return _load(source)
    except TemplateError as error:
        if fault := misindented(normalised(source), error.faults, _loads):
            raise TemplateError([fault]) from None
        raise


def _loads(source: str) -> bool:
    try:
        return not _load(source).slips
    except TemplateError:
        return False


def _load(source: str) -> Template:
    faults: list[Fault] = []
    return compile_tree(parse(source, faults), source, faults)


def compile_tree(root: Node, source: str, faults: list[Fault]) -> Template:
    template = read_template(Fields(root, "the question", faults))
    pictures = references(normalised(source))
    faults += slips_in(pictures)
    if any(fault.stops_loading for fault in faults):
        raise TemplateError(faults)
    slips = TemplateError({fault.line: fault for fault in reversed(faults)}.values()).faults
    return replace(template, pictures=pictures, slips=slips)


def read_template(fields: Fields) -> Template:
    """It is sound only if `fields` gains no faults."""
    variables = _variables(fields)
    given = [variable.name for variable in variables]
    sections = fields.sections("parts", "a part", fewest=1, most=MAX_PARTS)
    part_names = _new_names(sections, dict.fromkeys(given, "a variable"), "an earlier part")
    parts = _parts(sections, given, part_names)
    template = Template(
        id=fields.slug("id"),
        title=fields.string("title", longest=MAX_TITLE_LENGTH, required=True),
        topic=fields.string("topic", longest=MAX_TITLE_LENGTH, required=True),
        tags=tuple(
            dict.fromkeys(
                fields.as_slug(tag, "A tag") for tag in fields.items("tags", most=MAX_TAGS)
            )
        ),
        difficulty=fields.whole("difficulty", 1, 3) or DEFAULT_DIFFICULTY,
        variables=variables,
        conditions=_conditions(fields, given + part_names),
        question=fields.passage("question", given, part_names),
        parts=parts,
        hints=fields.passages("hints", "A hint", given, part_names, most=MAX_HINTS),
        solution=fields.optional_passage("solution", given + part_names),
        topic_line=fields.line_of("topic"),
        id_line=fields.line_of("id"),
    )
    if "{{" in template.title:
        fields.slip(
            fields.line_of("title"), "A title is the same for all, so it has no placeholder."
        )
    _one_label_a_mistake(fields, template.parts)
    fields.finish()
    return template


def find_topic(written: str, titles: Mapping[str, str]) -> str | None:
    """The slug of the topic that is written by its slug or title. `titles` is by slug."""
    if written in titles:
        return written
    wanted = tidy(written)
    return next(
        (slug for slug, title in titles.items() if wanted in (tidy(title), tidy(slug))), None
    )


def _variables(fields: Fields) -> tuple[Variable, ...]:
    pairs = fields.pairs("variables", most=MAX_VARIABLES)
    names = [fields.as_name(key, "A variable's name") for key, _ in pairs]
    sampling = partial(Expression, may_sample=True)
    return tuple(
        Variable(
            name, fields.as_calculation(node, f"`{name}`", names[:at], names[at + 1 :], sampling)
        )
        for at, (name, (_, node)) in enumerate(zip(names, pairs, strict=True))
    )


def _conditions(fields: Fields, names: list[str]) -> dict[str, tuple[Calculation, ...]]:
    """Files each condition under the last of its names to be worked out."""
    waiting: dict[str, tuple[Calculation, ...]] = {}
    for node in fields.items("require", most=MAX_CONDITIONS):
        condition = fields.as_calculation(node, "A condition", names)
        if names:
            last = max(condition.names & set(names), key=names.index, default=names[0])
            waiting[last] = (*waiting.get(last, ()), condition)
    return waiting


def _one_label_a_mistake(fields: Fields, parts: Iterable[PartTemplate]) -> None:
    """Dashboards count a mistake by its name, in whichever part it was made."""
    labels: dict[str, str] = {}
    for part in parts:
        for mistake in part.mistakes if isinstance(part, KeyedTemplate) else ():
            label = part.describe(mistake.name)
            if labels.setdefault(mistake.name, label) != label:
                message = f"An earlier part gives `{mistake.name}` another label. Rename one."
                fields.fault(mistake.line, message)


def _new_names(sections: list[Fields], taken: dict[str, str], what: str) -> list[str]:
    """The name of each section. `taken` says what each name so far belongs to, and gains these."""
    names = []
    for section in sections:
        name = section.name("name")
        if name and name in taken:
            message = f"`{name}` is already the name of {taken[name]}. Rename one."
            section.fault(section.line_of("name"), message)
        taken.setdefault(name, what)
        names.append(name)
    return names


def _parts(sections: list[Fields], given: list[str], names: list[str]) -> tuple[PartTemplate, ...]:
    taken = dict.fromkeys(given, "a variable") | dict.fromkeys(names, "a part")
    parts = []
    for place, section in enumerate(sections):
        step_sections = section.sections("steps", "a step", most=MAX_STEPS)
        # Steps are worked out after their part, so they may name it as they do an earlier one.
        known = (*names[: place + 1], *_new_names(step_sections, taken, "an earlier step"))
        steps = [
            _part(step, Names(tuple(given), known, at), "step")
            for at, step in enumerate(step_sections, start=place + 1)
        ]
        if part := _part(section, Names(tuple(given), tuple(names), place), "part"):
            part.steps = tuple(step for step in steps if step)
            parts.append(part)
    return tuple(parts)


def _part(fields: Fields, names: Names, what: str) -> PartTemplate | None:
    kind = fields.string("kind", longest=100) or DEFAULT_KIND
    if kind not in KINDS:
        hint = did_you_mean(kind, KINDS) or f" The kinds are {', '.join(KINDS)}."
        fields.fault(fields.line_of("kind"), f"There is no kind `{kind}`.{hint}")
        return None
    fields.what = f"a {kind} {what}"
    part = KINDS[kind](fields, names)
    fields.finish()
    return part
