"""The systems that we export to, and what each cannot express."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from quizbank import engine
from quizbank.lms_files.outgoing.items import can_be_marked
from quizbank.lms_files.outgoing.moodle import write_moodle
from quizbank.lms_files.outgoing.qti import write_qti
from quizbank.lms_files.outgoing.selection import Selection, VariantGroup
from quizbank.quizzes.models import Scheme
from quizbank.site.refusal import Refused


@dataclass(frozen=True)
class Target:
    name: str
    file_type: str
    ending: str
    content_type: str
    how_to_import: str
    write: Callable[[Selection, Sequence[VariantGroup], Sequence[str]], bytes]
    caveats: Callable[[Selection], Iterator[str]]

    def export(self, selection: Selection, count: int, rng: Random) -> bytes:
        groups = selection.draw(count, rng)
        parts = (part for group in groups for each in group.variants for part in each.parts)
        if not any(can_be_marked(part.template) for part in parts):
            raise Refused(f"There is nothing here that {self.name} can mark.")
        scarce = [
            f"“{group.name}” gave only {len(group.variants)} of the {count} different draws "
            "asked for."
            for group in groups
            if len(group.variants) < count
        ]
        caveats = [self.how_to_import, *left_out(selection), *scarce, *self.caveats(selection)]
        try:
            return self.write(selection, groups, caveats)
        except engine.DrawError as error:
            raise Refused(f"A draw could not be shown, so try again. {error}") from None


def left_out(selection: Selection) -> Iterator[str]:
    """What neither system can mark."""
    for template, part in selection.parts:
        if not can_be_marked(part):
            what = "a formula" if part.kind == "formula" else "a vector up to scale"
            fate = (
                "It stays as unmarked working where other parts need it."
                if any(map(can_be_marked, template.parts))
                else "The whole question is left out."
            )
            yield f"“{template.title}”, part {part.name}, is {what}, which cannot be marked. {fate}"


def _kinds(selection: Selection) -> set[str]:
    return {part.kind for _, part in selection.parts if can_be_marked(part)}


def _has_several_parts(selection: Selection) -> bool:
    one_at_a_time = selection.plan is not None and selection.plan.gate_mode
    return not one_at_a_time and any(len(template.parts) > 1 for template, _ in selection.parts)


def _common_caveats(selection: Selection) -> Iterator[str]:
    if _kinds(selection) & {"number", "vector"}:
        yield "Answers must be plain numbers: 8/11, 73% and units are not read."
    if any(part.follows for _, part in selection.parts) and _has_several_parts(selection):
        yield "There is no follow-through, so one slip can cost the marks of later parts too."
    if _kinds(selection) & {"choice", "multiple"}:
        yield "Leave shuffling of options off: draws are shuffled, and solutions name letters."
    if "text" in _kinds(selection):
        yield "A word answer must be spelt as listed: spaces, hyphens and accents matter there."
    if "match" in _kinds(selection):
        yield "Matching cannot be marked all or nothing: each right match earns its share."
    if selection.scheme == Scheme.WHOLE:
        yield "Each right part earns its marks, though this quiz asks for every part to be right."
    if selection.plan and any(len(slot.versions) > 1 for slot in selection.plan.slots):
        yield "Each question is picked separately, so a pool may give a student one question twice."


def _moodle_caveats(selection: Selection) -> Iterator[str]:
    kinds = _kinds(selection)
    yield "Maths needs Moodle's MathJax filter. Hints show only in its interactive mode."
    yield from _common_caveats(selection)
    if "multiple" in kinds:
        yield (
            "Several right options cannot be marked all or nothing. Some of the right ones earn "
            "their share, and any wrong one makes it zero."
        )
    if "vector" in kinds:
        yield "A vector has a box and a share of the marks for each entry, and no named mistakes."
    if "vector" in kinds or _has_several_parts(selection):
        yield (
            "A question with several boxes is a cloze, whose marks are whole numbers. They keep "
            "their proportions, so check each question's maximum mark in the quiz."
        )
        if selection.scheme == Scheme.NEGATIVE and "choice" in kinds:
            yield "A wrong single choice costs marks only if it is the whole question."
    if selection.quiz:
        yield "Moodle XML holds no quiz settings: set the marks, time limit and dates yourself."


def _canvas_caveats(selection: Selection) -> Iterator[str]:
    kinds = _kinds(selection)
    if _has_several_parts(selection):
        yield (
            "Each part becomes a question of its own, with its own numbers. A part that builds on "
            "earlier ones shows them as unmarked working. A pool's question asks for one part."
        )
    yield from _common_caveats(selection)
    yield "Hints are left out. So are named mistakes, because Canvas would mark them right."
    if "multiple" in kinds:
        yield "Several right options cannot be marked all or nothing: Canvas gives partial credit."
    if "vector" in kinds:
        yield "Of a vector, each draw asks for just one entry."
    if selection.scheme == Scheme.NEGATIVE:
        yield "Canvas has no negative marks, so a wrong choice scores zero."
    yield "Figures, those of solutions too, go into the course's Files. Keep their folder hidden."
    if selection.quiz:
        yield "The time limit and number of attempts carry over. Set dates and results yourself."


TARGETS = {
    "moodle": Target(
        "Moodle",
        "Moodle XML",
        "moodle.xml",
        "application/xml",
        "Import the file into the question bank as Moodle XML. Then add to your quiz one random "
        "question from each of its subcategories.",
        write_moodle,
        _moodle_caveats,
    ),
    "canvas": Target(
        "Canvas",
        "QTI 1.2",
        "qti.zip",
        "application/zip",
        "Import the file as course content, of the type QTI .zip. It makes an unpublished quiz "
        "that picks one draw from each group.",
        write_qti,
        _canvas_caveats,
    ),
}
