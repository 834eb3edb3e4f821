"""Reading a whole Moodle XML file. Nothing here is stored."""

import hashlib
import json
import time
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from html import unescape
from itertools import count
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from quizbank import engine
from quizbank.decoding import text_of
from quizbank.engine.preview import as_markdown
from quizbank.engine.template import MAX_TITLE_LENGTH
from quizbank.lms_files.incoming.findings import Losses, Unsuitable
from quizbank.lms_files.incoming.plain_text import visible
from quizbank.lms_files.incoming.questions import slug_of, write_source
from quizbank.site.refusal import Refused

MAX_MB = 20
MAX_BYTES = MAX_MB * 2**20
MOST_QUESTIONS = 1000
MOST_TAGS = 600_000
MOST_ATTRIBUTES = 200_000
MOST_SECONDS = 45
_TRIAL_DRAWS = 10


@dataclass(frozen=True)
class Converted:
    name: str
    source: str
    losses: tuple[str, ...]
    faults: tuple[str, ...]  # what a short trial says the publish check will refuse
    origin: str  # the same for the same question, in any file
    pictures: Mapping[str, bytes]  # by the names in the source


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


@dataclass(frozen=True)
class MoodleFile:
    questions: tuple[Converted | Skipped, ...]  # in the file's order

    @property
    def converted(self) -> tuple[Converted, ...]:
        return tuple(each for each in self.questions if isinstance(each, Converted))

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(each for each in self.questions if isinstance(each, Skipped))


def read_moodle(
    data: bytes,
    topic: str,
    taken_ids: Collection[str] = (),
    clock: Callable[[], float] = time.monotonic,
) -> MoodleFile:
    """Every question as a source that loads, or as the reason why not. A bad file is `Refused`."""
    deadline = clock() + MOST_SECONDS
    taken = set(taken_ids)
    questions: list[Converted | Skipped] = []
    for number, question in enumerate(_questions(data), start=1):
        if clock() > deadline:
            raise Refused("This file takes too long to read. Export it from Moodle in parts.")
        name = visible(unescape(question.findtext("name/text", "")[:1000])).strip()
        name = name[:MAX_TITLE_LENGTH].strip() or f"Question {number}"
        slug = _free_id(slug_of(name) or "question", taken)
        try:
            questions.append(_convert(question, {"id": slug, "title": name, "topic": topic}))
            taken.add(slug)
        except Unsuitable as reason:
            questions.append(Skipped(name, str(reason)))
    return MoodleFile(tuple(questions))


def _questions(data: bytes) -> list[Element]:
    if len(data) > MAX_BYTES or data.count(b"<") > MOST_TAGS or data.count(b"=") > MOST_ATTRIBUTES:
        raise Refused(
            f"A file may have at most {MAX_MB} MB, {MOST_TAGS:,} tags and {MOST_ATTRIBUTES:,} "
            "attributes. Export it in parts."
        )
    text = text_of(data)
    if text is None:
        raise Refused("This is not a text file. In Moodle, export in the Moodle XML format.")
    try:
        root = fromstring(unicodedata.normalize("NFC", text.lstrip()))
    except DefusedXmlException:
        raise Refused("This file defines XML entities, which Moodle XML never does.") from None
    except ParseError as error:
        raise Refused(
            f"This file cannot be read as XML: {error}. In Moodle, export the questions in the "
            "Moodle XML format."
        ) from None
    if root.tag != "quiz":
        raise Refused("This is XML, but not Moodle XML, whose outermost element is <quiz>.")
    questions = [each for each in root.findall("question") if each.get("type") != "category"]
    if not questions:
        raise Refused("This file holds no questions.")
    # One more, for the description that heads our own exports.
    if len(questions) > MOST_QUESTIONS + 1:
        raise Refused(f"A file may hold at most {MOST_QUESTIONS:,} questions. Export it in parts.")
    return questions


def _free_id(slug: str, taken: set[str]) -> str:
    numbered = (f"{slug}-{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if slug in taken else slug


def _convert(question: Element, heading: dict[str, str]) -> Converted:
    losses = Losses()
    source, pictures = write_source(question, heading, losses)
    # The report is shown once, so the draft carries its own part of it.
    source = "".join(f"# From Moodle: {visible(loss)}\n" for loss in losses.sentences) + source
    try:
        template = engine.load_template(source)
    except engine.TemplateError as error:
        raise Unsuitable(f"It does not fit our format. {error.faults[0].message}") from None
    changes, origin = tuple(losses.sentences), _origin(question)
    return Converted(heading["title"], source, changes, _trial(template), origin, pictures)


def _origin(question: Element) -> str:
    content = [(e.tag, sorted(e.items()), (e.text or "").split()) for e in question.iter()]
    written = json.dumps(content, ensure_ascii=False)
    return hashlib.sha256(written.encode()).hexdigest()


def _trial(template: engine.Template) -> tuple[str, ...]:
    if not template.samples:
        return tuple(fault.message for fault in engine.check_template(template, draws=1).faults)
    # The check would draw thousands to judge guessing, which was settled on the rows themselves.
    try:
        for seed in range(_TRIAL_DRAWS):
            as_markdown(engine.draw(template, seed, strict=True))
    except engine.DrawError as error:
        return (error.message,)
    return ()
