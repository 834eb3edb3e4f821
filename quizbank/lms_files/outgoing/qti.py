"""QTI 1.2 as Canvas reads it: one quiz, with a group of variants for each part of each question."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from uuid import uuid4
from xml.etree.ElementTree import Element

from quizbank.lms_files.outgoing.items import Ask, ExportedItem, brief, digits, item_of
from quizbank.lms_files.outgoing.markup import Markup
from quizbank.lms_files.outgoing.selection import Selection, VariantGroup
from quizbank.lms_files.outgoing.xml import add, serialise

_FIGURES = "figures"
_RESPONSE = "response1"


@dataclass(frozen=True)
class _Section:
    title: str
    marks: Fraction
    questions: list[tuple[ExportedItem, Ask]]


def write_qti(
    selection: Selection, groups: Sequence[VariantGroup], caveats: Sequence[str]
) -> bytes:
    # Canvas overwrites what it has imported before under the same identifier.
    ident = f"q{uuid4().hex}"
    markup = Markup(_FIGURES)
    sections = [section for group in groups for section in _sections(group, markup)]
    figures = {f"{_FIGURES}/{name}": svg for name, svg in markup.figures.items()}
    files = {
        "imsmanifest.xml": _manifest(ident, list(figures)),
        f"{ident}/{ident}.xml": _assessment(ident, selection.title, sections),
        f"{ident}/assessment_meta.xml": _settings(ident, selection, sections),
        "README.txt": "".join(f"- {caveat}\n" for caveat in caveats).encode(),
        **figures,
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return package.getvalue()


def _sections(group: VariantGroup, markup: Markup) -> Iterator[_Section]:
    """A Canvas question takes one answer, so each part has a group. A pool's parts share one."""
    items = [item_of(variant, markup) for variant in group.variants]
    if not any(item.marked for item in items):
        return
    if len({(variant.template, variant.only) for variant in group.variants}) > 1:
        questions = [(item, ask) for item in items for ask in item.marked]
        yield _Section(group.name, group.marks or Fraction(1), questions)
        return
    asks = items[0].marked
    scale = group.marks / sum(ask.marks for ask in asks) if group.marks else Fraction(1)
    for place, ask in enumerate(asks):
        questions = [(item, item.marked[place]) for item in items]
        yield _Section(f"{group.name} {ask.label}".strip(), scale * ask.marks, questions)


def _manifest(ident: str, figures: list[str]) -> bytes:
    root = Element(
        "manifest",
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")

    def resource(name: str, kind: str, path: str) -> Element:
        element = add(resources, "resource", identifier=name, type=kind, href=path)
        add(element, "file", href=path)
        return element

    quiz = resource(ident, "imsqti_xmlv1p2", f"{ident}/{ident}.xml")
    add(quiz, "dependency", identifierref=f"{ident}_meta")
    settings = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resource(f"{ident}_meta", settings, f"{ident}/assessment_meta.xml")
    for number, path in enumerate(figures, start=1):
        resource(f"{ident}_figure{number}", "webcontent", path)
    return serialise(root)


def _settings(ident: str, selection: Selection, sections: list[_Section]) -> bytes:
    root = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    add(root, "title", selection.title)
    add(root, "quiz_type", "assignment")
    add(root, "points_possible", brief(sum((each.marks for each in sections), Fraction())))
    add(root, "shuffle_answers", "false")
    add(root, "available", "false")
    if quiz := selection.quiz:
        lines = quiz.instructions.splitlines()
        add(root, "description", "".join(f"<p>{escape(line)}</p>" for line in lines if line))
        add(root, "allowed_attempts", str(quiz.attempts_allowed or -1))
        if quiz.minutes:
            add(root, "time_limit", str(quiz.minutes))
    return serialise(root)


def _assessment(ident: str, title: str, sections: list[_Section]) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=title)
    outer = add(assessment, "section", ident="root_section")
    for place, section in enumerate(sections, start=1):
        name = f"{ident}_{place}"
        group = add(outer, "section", ident=name, title=section.title)
        selection = add(group, "selection_ordering/selection")
        add(selection, "selection_number", "1")
        add(selection, "selection_extension/points_per_item", brief(section.marks))
        for number, (item, ask) in enumerate(section.questions):
            title = f"{section.title} (variant {number + 1})"
            element = add(group, "item", ident=f"{name}_{number + 1}", title=title)
            _question(element, item, ask, section.marks, entry=number % ask.entry_count)
    return serialise(root)


def _question(
    element: Element, item: ExportedItem, ask: Ask, marks: Fraction, *, entry: int
) -> None:
    """Of a vector, only `entry` is asked for."""
    kind = _kind_of(ask)
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, value in (("question_type", f"{kind}_question"), ("points_possible", brief(marks))):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)

    earlier = () if ask.stands_alone else item.asks[: item.asks.index(ask)]
    steps = "".join(step.as_step() for step in earlier)
    presentation = add(element, "presentation")
    _html(presentation, item.text + steps + ask.prompt(_instruction(ask, entry)))

    rules = add(element, "resprocessing")
    add(rules, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    if item.solution:
        add(_feedback(element, rules, "general_fb", item.solution), "other")
    if ask.choices:
        _choices(element, presentation, rules, ask)
    elif ask.pairs:
        _pairs(presentation, rules, ask)
    elif ask.spellings:
        _box(presentation, "String")
        condition = _full_marks(rules)
        for spelling in ask.spellings:
            if spelling.correct:
                add(condition, "varequal", spelling.text, respident=_RESPONSE)
    else:
        _box(presentation, "Decimal")
        # No range for a mistake is ever written: Canvas would mark it right.
        key, condition = sum(ask.keys, ())[entry], _full_marks(rules)
        add(condition, "vargte", digits(key - ask.tolerances[key]), respident=_RESPONSE)
        add(condition, "varlte", digits(key + ask.tolerances[key]), respident=_RESPONSE)


def _kind_of(ask: Ask) -> str:
    if ask.choices:
        return "multiple_answers" if ask.several else "multiple_choice"
    return "matching" if ask.pairs else "short_answer" if ask.spellings else "numerical"


def _box(presentation: Element, takes: str) -> None:
    box = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(box, "render_fib", fibtype=takes), "response_label", ident="answer1")


def _pairs(presentation: Element, rules: Element, ask: Ask) -> None:
    for number, pair in enumerate(ask.pairs, start=1):
        response = add(presentation, "response_lid", ident=f"response_{number}")
        add(response, "material/mattext", pair.left, texttype="text/plain")
        options = add(response, "render_choice")
        for ident, right in enumerate(ask.rights, start=1):
            add(add(options, "response_label", ident=str(ident)), "material/mattext", right)
        rule, key = add(rules, "respcondition"), str(ask.rights.index(pair.right) + 1)
        add(rule, "conditionvar/varequal", key, respident=f"response_{number}")
        add(rule, "setvar", f"{100 / len(ask.pairs):.2f}", action="Add", varname="SCORE")


def _instruction(ask: Ask, entry: int) -> str:
    if ask.entry_count == 1:
        return ask.instruction
    row, column = divmod(entry, len(ask.keys[0]))
    which = f"entry {entry + 1} of {ask.entry_count}"
    if len(ask.keys) > 1:
        which = f"the entry in row {row + 1}, column {column + 1}"
    return ask.instruction.replace("each entry", f"only {which},")


def _choices(element: Element, presentation: Element, rules: Element, ask: Ask) -> None:
    cardinality = "Multiple" if ask.several else "Single"
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    options = add(response, "render_choice")
    numbered = {str(number): choice for number, choice in enumerate(ask.choices, start=1)}
    for ident, choice in numbered.items():
        _html(add(options, "response_label", ident=ident), choice.lettered)
        if choice.feedback:
            condition = _feedback(element, rules, f"{ident}_fb", choice.feedback)
            add(condition, "varequal", ident, respident=_RESPONSE)
    # Canvas takes an option's worth from the last rule that names it, so this one comes last.
    condition = add(_full_marks(rules), "and") if ask.several else _full_marks(rules)
    for ident, choice in numbered.items():
        if choice.correct or ask.several:
            test = "varequal" if choice.correct else "not/varequal"
            add(condition, test, ident, respident=_RESPONSE)


def _html(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")


def _full_marks(rules: Element) -> Element:
    """Add a rule that gives full marks, and return its condition to be filled in."""
    rule = add(rules, "respcondition", None, **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _feedback(element: Element, rules: Element, ident: str, html: str) -> Element:
    """Add a rule that shows `html`, and return its condition to be filled in."""
    _html(add(add(element, "itemfeedback", ident=ident), "flow_mat"), html)
    rule = add(rules, "respcondition", None, **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    return condition
