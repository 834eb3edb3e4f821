"""Finding a roster's headings, and the columns that hold addresses, names and so on."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain

from quizbank.rosters.addresses import is_mistyped_address
from quizbank.rosters.roster import NO_COLUMN, Ambiguous, Choices, FileLine, RosterError, shortened

LINES_SEARCHED = 30
LONGEST_HEADING = 120
MOST_ADDRESS_COLUMNS = 20
MOST_COLUMNS_OFFERED = 200

# Each is matched against a heading in lower case, with nothing but its letters and digits.
_OWN = "(?:your|students?|participants?|candidates?|learners?)?"
_MAIL = "(?:e?mail|courriel|correo(?:electronico)?)"
_PLAIN_EMAIL = re.compile(f"{_OWN}(?:primary)?{_MAIL}(?:address|adresse|id)?(?:e?s)?1?(?:value)?")
_ANY_EMAIL = re.compile(f"e?mail|{_MAIL}")
_LOGIN = re.compile("(?:sis)?login(?:id)?|username|userprincipalname")
_NOT_THEIR_MAIN = re.compile(
    "parent|guardian|father|mother|teacher|instructor|faculty|advis|tutor|mentor|supervisor"
    "|emergency|alternat|second|other|backup|recovery|mail(?:address|id)?[2-9]"
)
_FIRST = re.compile(f"{_OWN}(?:(?:first|given|fore|f)names?|first|vorname|prenom)")
_MIDDLE = re.compile(f"{_OWN}(?:middle|additional)names?")
_LAST = re.compile(
    f"{_OWN}(?:(?:last|family|sur|l)names?|last|nachname|nomdefamille|apellidos?|cognome)"
)
_LAST_FIRST = re.compile("sortablename|.*(?:last|sur)(?:name)?first(?:name)?")
_WHOLE = re.compile(
    f"{_OWN}(?:full|display|complete)?names?(?:of(?:the)?(?:student|candidate))?"
    "|(?:student|participant|candidate|learner)s?|firstname(?:last|sur)name"
    "|nom(?:complet)?|nombre|nome|naam"
)
_SOME_NAME = re.compile("(?:.*your(?:full)?name|(?:full|student)?name(?:in|as)|.*fullname).*")
_NUMBER = "(?:no|nr|num|number|id|code)"
# The best claim comes first. Moodle says "ID number", and Canvas "SIS User ID".
_ROLL_NUMBERS = [
    re.compile(f"{_OWN}(?:university|univ|institute|college)?(?:{pattern})")
    for pattern in (
        f"roll{_NUMBER}?",
        f"(?:reg(?:d|n|ister|istration)?|enroll?(?:ment)?|matric(?:ulation)?){_NUMBER}"
        f"|(?:admission|entry|hallticket|index|scholar){_NUMBER}|matrikel(?:nummer|nr)|usn|prn",
        f"(?:student|candidate|learner|university){_NUMBER}|id{_NUMBER}|sis(?:user)?id"
        "|orgdefinedid",
    )
]
# Failing those, a heading that mentions one among other words: "Enter your roll number".
_MENTIONS_ROLL_NUMBER = re.compile(
    rf"\broll ?{_NUMBER}?\b|\b(?:reg\w*|enroll?\w*|matric\w*|admission|student) ?{_NUMBER}\b"
)
_NOT_THEIR_NUMBER = re.compile("partner|mate|friend|member|phone|mobile|call|previous")
_SECTION = re.compile(
    f"(?:enter|select|choose)?{_OWN}(?:class|course|lab|tutorial|seminar)?"
    "(?:sec(?:tion)?|groupe?|gruppe|grupo|batch|div(?:ision)?)n?s?(?:name|no|number|code)?"
)
_KNOWN = (_PLAIN_EMAIL, _LOGIN, _FIRST, _MIDDLE, _LAST, _LAST_FIRST, _WHOLE, _SOME_NAME)
_ASIDE = re.compile(r"[(\[][^()\[\]]*[)\]]")  # Roll Number (e.g. CS24B001)
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)


class Claim(IntEnum):
    """How strongly a heading says that its column holds the students' own addresses."""

    NOT_THEIR_MAIN = 0
    NONE = 1
    QUALIFIED = 2  # College email
    PLAIN = 3


@dataclass(frozen=True, slots=True)
class Columns:
    email: int
    names: Sequence[int | None]  # in the order in which they are joined
    roll_number: int | None
    section: int | None
    last_first: bool
    from_canvas: bool
    notes: Sequence[str]

    def name_in(self, line: FileLine) -> str:
        name = " ".join(filter(None, map(line.cell, self.names)))
        if not self.last_first:
            return name
        last, *others = (piece.strip() for piece in name.split(","))
        first = [piece for piece in others if not _SUFFIX.fullmatch(piece)]
        suffixes = [piece for piece in others if _SUFFIX.fullmatch(piece)]
        return " ".join([*first, last, *suffixes]).strip()


def known_headings(line: FileLine) -> int:
    if line.has_address or any(map(is_mistyped_address, line.cells)):
        return 0
    keys = [_key(cell) for cell in line.filled]
    known = sum(any(pattern.fullmatch(key) for pattern in _KNOWN) for key in keys)
    # Alone on its line, "Email list for week 3" is a title.
    return known or int(len(keys) > 1 and any(map(_ANY_EMAIL.search, keys)))


def find_headings(lines: Sequence[FileLine]) -> FileLine | None:
    searched = lines[:LINES_SEARCHED]
    best = max(searched, key=lambda line: (known_headings(line), len(line.filled)), default=None)
    if best is None or not known_headings(best):
        return None
    return best if any(line.has_address for line in lines if line.number > best.number) else None


def address_column(
    headings: FileLine, body: Sequence[FileLine], chosen: str
) -> tuple[int, list[int]]:
    """The column to use, and all that hold addresses."""
    holding = sorted({n for line in body for n, cell in enumerate(line.cells) if "@" in cell})
    if len(holding) > MOST_ADDRESS_COLUMNS:
        raise RosterError(f"More than {MOST_ADDRESS_COLUMNS} columns hold addresses. Keep one.")
    email = _chosen(headings, holding, chosen) if chosen else _evident(headings, holding, body)
    return email, holding


def choose_columns(headings: FileLine, body: Sequence[FileLine], choices: Choices) -> Columns:
    keys = [_key(_ASIDE.sub("", cell)) or _key(cell) for cell in headings.cells]
    email, holding = address_column(headings, body, choices.column)
    notes = []
    if len(holding) > 1:
        notes.append(f"The addresses are taken from {_label(headings, email)}.")

    def column(*patterns: re.Pattern[str]) -> int | None:
        matching = (n for p in patterns for n, key in enumerate(keys) if p.fullmatch(key))
        return next((n for n in matching if n != email), None)

    first, last, whole = column(_FIRST), column(_LAST), column(_WHOLE, _LAST_FIRST, _SOME_NAME)
    if whole is not None and keys[whole] in ("name", "nom", "nombre", "nome"):
        # Beside "Surname" it means the first name, and beside "Vorname" the last.
        if first is None and last is not None and not _contains(body, whole, last):
            first = whole
        elif last is None and first is not None and not _contains(body, whole, first):
            last = whole
    names: list[int | None]
    if whole is None or (first is not None and last is not None):
        names = [n for n in (first, column(_MIDDLE), last) if n is not None]
    else:
        names = [whole]
    from_canvas = "student" in keys and "sisloginid" in keys
    students = [line for line in body if line.has_address]

    def first_filled(found: list[int]) -> int | None:
        filled = (n for n in found if any(line.cell(n) for line in students))
        return next((n for n in filled if n not in holding), None)

    roll_number = first_filled(_roll_numbers(headings, keys, students, from_canvas=from_canvas))
    section = first_filled([n for n, key in enumerate(keys) if _SECTION.fullmatch(key)])
    if choices.name_column:
        names = [chosen_column(headings, body, choices.name_column)]
    if choices.roll_column:
        roll_number = chosen_column(headings, body, choices.roll_column)
    if choices.section_column:
        section = chosen_column(headings, body, choices.section_column)
    for what, place in ("roll numbers", roll_number), ("sections", section):
        if place is not None:
            notes.append(f"The {what} are taken from {_label(headings, place)}.")
    sorted_names = _key(headings.cell(whole))
    last_first = names == [whole] and (from_canvas or bool(_LAST_FIRST.fullmatch(sorted_names)))
    return Columns(email, names, roll_number, section, last_first, from_canvas, notes)


def column_labels(headings: FileLine, body: Sequence[FileLine]) -> dict[str, str]:
    """The columns to choose from, each with its first value."""
    students = [line for line in body if line.has_address]
    width = min(max(len(line.cells) for line in students), MOST_COLUMNS_OFFERED)
    firsts = (next(filter(None, (line.cell(n) for line in students)), "") for n in range(width))
    return {
        str(n + 1): f"{_label(headings, n)}: {shortened(first)}"
        for n, first in enumerate(firsts)
        if first
    }


def _roll_numbers(
    headings: FileLine, keys: Sequence[str], students: Sequence[FileLine], *, from_canvas: bool
) -> list[int]:
    """The columns that may hold them, the likeliest first."""
    roll, *others = (
        [n for n, key in enumerate(keys) if pattern.fullmatch(key)] for pattern in _ROLL_NUMBERS
    )
    worded = [" ".join(re.findall(r"[^\W_]+", cell.lower())) for cell in headings.cells]
    mentions = [
        n
        for n, words in enumerate(worded)
        if _MENTIONS_ROLL_NUMBER.search(words[:LONGEST_HEADING])
        and not (_NOT_THEIR_NUMBER.search(words) or _NOT_THEIR_MAIN.search(words))
    ]
    found = [
        *roll,
        *(n for n in mentions if "roll" in worded[n].split()),
        *chain(*others),
        *mentions,
    ]
    # A bare "ID" is Canvas's own number, or in a form's responses a count of the rows.
    if "id" in keys and not from_canvas:
        column = keys.index("id")
        if not all(re.fullmatch(r"(?:[1-9]\d{0,3})?", line.cell(column)) for line in students):
            found.append(column)
    return found


def chosen_column(headings: FileLine, body: Sequence[FileLine], chosen: str) -> int | None:
    if chosen.lower() in ("", NO_COLUMN):
        return None
    width = max(len(line.cells) for line in [headings, *body])
    named = _named(headings, range(width), chosen)
    if len(named) != 1:
        raise RosterError(f"“{shortened(chosen)}” is not the heading or number of one column.")
    return named[0]


def _named(headings: FileLine, columns: Iterable[int], chosen: str) -> list[int]:
    return [n for n in columns if _key(chosen) in (str(n + 1), _key(headings.cell(n)))]


def _evident(headings: FileLine, holding: list[int], body: Sequence[FileLine]) -> int:
    claims = {n: _claim(headings.cell(n)) for n in holding}
    strongest = max(claims.values())
    best = [n for n in holding if claims[n] == strongest]
    if strongest == Claim.NOT_THEIR_MAIN:
        cause = f"Row {headings.number} does not say that any column has the students' addresses."
        raise _which_column(cause, headings, holding)
    for line in body:
        found = list(dict.fromkeys(line.cell(n).lower() for n in best if "@" in line.cell(n)))
        if len(found) > 1:
            both = f"{shortened(found[0])} and {shortened(found[1])}"
            raise _which_column(f"Row {line.number} has two addresses, {both}.", headings, holding)
    return max(best, key=lambda n: sum("@" in line.cell(n) for line in body))


def _chosen(headings: FileLine, holding: list[int], chosen: str) -> int:
    named = _named(headings, holding, chosen)
    if len(named) != 1:
        cause = f"“{shortened(chosen)}” is not one column of addresses."
        raise _which_column(cause, headings, holding)
    return named[0]


def _which_column(cause: str, headings: FileLine, holding: list[int]) -> RosterError:
    choices = {str(n + 1): _label(headings, n) for n in holding}
    return Ambiguous(f"{cause} Choose the column to use.", "column", choices)


def _label(headings: FileLine, column: int) -> str:
    heading = shortened(headings.cell(column))
    return f"column {column + 1}" + (f" ({heading})" if heading else "")


def _claim(heading: str) -> Claim:
    key = _key(heading)
    if _PLAIN_EMAIL.fullmatch(key):
        return Claim.PLAIN
    if _NOT_THEIR_MAIN.search(key):
        return Claim.NOT_THEIR_MAIN
    return Claim.QUALIFIED if _ANY_EMAIL.search(key) else Claim.NONE


def _contains(body: Sequence[FileLine], whole: int, part: int) -> bool:
    return 2 * sum(line.cell(part) in line.cell(whole) for line in body) > len(body)


def _key(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading[:LONGEST_HEADING].lower())
    return "".join(filter(str.isalnum, letters))
