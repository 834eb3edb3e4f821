"""What students answered to each part of one template in a quiz."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from quizbank import engine
from quizbank.answers.models import Answer, ServedVariant, Status
from quizbank.bank.versions import published
from quizbank.dashboards.mistakes import describe
from quizbank.dashboards.papers import questions_from
from quizbank.quizzes.models import Quiz

FEWEST_ALIKE = 3
MOST_PATTERNS = 6


class Response(NamedTuple):
    id: int
    part: str
    status: str
    value: str
    diagnosis: str
    version: int
    record: dict[str, Any]

    @property
    def state(self) -> dict[str, Any]:
        return self.record["parts"][self.part]

    def reopen(self) -> engine.Part:
        variant = engine.reopen(published(self.version).template, self.record)
        return next(part for part in variant.parts if part.name == self.part)


@dataclass(frozen=True, slots=True)
class AnswerGroup:
    """Answers that have something in common. `key` names the group in a link."""

    key: int
    label: str
    answer_ids: list[int]
    out_of: int
    note: str = ""
    is_html: bool = False

    @property
    def share(self) -> float:
        return len(self.answer_ids) / self.out_of


@dataclass(frozen=True, slots=True)
class PartResponses:
    name: str
    ask: str  # safe HTML, on one student's numbers
    sections: dict[str, list[AnswerGroup]]  # by heading


def responses_to(quiz: Quiz, template_id: int, section: str = "") -> list[PartResponses]:
    questions = questions_from(template_id, quiz, section)
    variants = {
        each.pk: (
            each.marking_version_id,
            each.reopen().record() if each.ruling_ids else each.record,
        )
        for each in ServedVariant.objects.filter(pk__in=questions.values("variant"))
    }
    answers = Answer.objects.current().filter(variant__in=variants).order_by("try_number", "pk")
    rows = answers.values_list("pk", "part", "status", "value", "diagnosis", "variant")
    by_part = defaultdict(list)
    for row in {(row[5], row[1]): row for row in rows}.values():  # the last try is the one marked
        response = Response(*row[:5], *variants[row[5]])
        by_part[response.part, response.state["kind"]].append(response)
    return [_part(responses) for responses in by_part.values()]


def _part(responses: Sequence[Response]) -> PartResponses:
    example = responses[-1].reopen()
    sections = {"Results": _results(responses)}
    if example.options:
        sections["Options chosen, of the times that each was shown"] = _options(responses)
    else:
        sections["Named mistakes"] = _mistakes(responses)
        sections["Common wrong answers that match no named mistake"] = _patterns(responses)
    return PartResponses(example.name, example.ask, sections)


def _group(
    name: str, label: str, members: Sequence[Response], out_of: int, **more: Any
) -> AnswerGroup:
    key = zlib.crc32(f"{members[0].part}/{name}".encode()) if members else 0
    return AnswerGroup(key, label, [member.id for member in members], out_of, **more)


def _results(responses: Sequence[Response]) -> list[AnswerGroup]:
    return [
        _group(f"status/{status}", status.label, members, len(responses))
        for status in Status
        if (members := [each for each in responses if each.status == status])
    ]


def _mistakes(responses: Sequence[Response]) -> list[AnswerGroup]:
    made = defaultdict(list)
    for each in responses:
        if each.diagnosis and each.status == Status.INCORRECT:
            made[each.diagnosis].append(each)
    return [
        _group(
            f"mistake/{name}", describe(rows[-1].version, rows[-1].part, name), rows, len(responses)
        )
        for name, rows in sorted(made.items(), key=lambda pair: -len(pair[1]))
    ]


def _options(responses: Sequence[Response]) -> list[AnswerGroup]:
    """Options are matched by their source text, since each student has their own order."""
    shown: dict[int, list[tuple[Response, int]]] = defaultdict(list)
    for each in responses:
        for place, fingerprint in enumerate(each.state["texts"]):
            shown[fingerprint].append((each, place))
    groups = []
    for fingerprint, showings in shown.items():
        chosen = [
            each for each, at in showings if str(each.state["shown"][at]) in each.value.split(",")
        ]
        right = sum(ascii_uppercase[at] in each.state["key"] for each, at in showings)
        note = {0: "", len(showings): "Key"}.get(right, "Key on some numbers")
        example, place = showings[-1]
        text = example.reopen().options[place].text
        groups.append(
            _group(f"option/{fingerprint}", text, chosen, len(showings), note=note, is_html=True)
        )
    return sorted(groups, key=lambda group: -group.share)


def _patterns(responses: Sequence[Response]) -> list[AnswerGroup]:
    """The largest group of like answers, then the largest among the rest, and so on."""
    alike = defaultdict(list)
    for each in responses:
        if each.status == Status.INCORRECT and not each.diagnosis:
            for label in each.reopen().ways_to_describe(each.value):
                alike[label].append(each)
    groups: list[AnswerGroup] = []
    while len(groups) < MOST_PATTERNS:
        label = max(alike, key=lambda label: len(alike[label]), default="")
        members = alike[label]
        if len(members) < FEWEST_ALIKE:
            break
        groups.append(_group(f"pattern/{label}", label, members, len(responses), is_html=True))
        taken = {member.id for member in members}
        for other, rows in alike.items():
            alike[other] = [each for each in rows if each.id not in taken]
    return groups
