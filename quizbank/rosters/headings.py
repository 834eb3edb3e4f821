"""Finding a roster's headings, and the columns that hold addresses, names and roll numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from quizbank.rosters.addresses import is_mistyped_address
from quizbank.rosters.roster import Ambiguous, Line, RosterError, shortened

LINES_SEARCHED = 30
LONGEST_HEADING = 120
MOST_ADDRESS_COLUMNS = 20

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
        f"(?:student|candidate|learner|university){_NUMBER}|id{_NUMBER}|sis(?:user)?id",
    )
]
_KNOWN = (_PLAIN_EMAIL, _LOGIN, _FIRST, _MIDDLE, _LAST, _LAST_FIRST, _WHOLE, _SOME_NAME)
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
    names: Sequence[int]  # in the order in which they are joined
    roll_number: int | None
    last_first: bool
    from_canvas: bool
    notes: Sequence[str]

    def name_in(self, line: Line) -> str:
        name = " ".join(filter(None, map(line.cell, self.names)))
        if not self.last_first:
            return name
        last, *others = (piece.strip() for piece in name.split(","))
        first = [piece for piece in others if not _SUFFIX.fullmatch(piece)]
        suffixes = [piece for piece in others if _SUFFIX.fullmatch(piece)]
        return " ".join([*first, last, *suffixes]).strip()


def known_headings(line: Line) -> int:
    if line.has_address or any(map(is_mistyped_address, line.cells)):
        return 0
    keys = [_key(cell) for cell in line.filled]
    known = sum(any(pattern.fullmatch(key) for pattern in _KNOWN) for key in keys)
    # Alone on its line, "Email list for week 3" is a title.
    return known or int(len(keys) > 1 and any(map(_ANY_EMAIL.search, keys)))


def find_headings(lines: Sequence[Line]) -> Line | None:
    searched = lines[:LINES_SEARCHED]
    best = max(searched, key=lambda line: (known_headings(line), len(line.filled)), default=None)
    if best is None or not known_headings(best):
        return None
    return best if any(line.has_address for line in lines if line.number > best.number) else None


def choose_columns(headings: Line, body: Sequence[Line], chosen: str) -> Columns:
    """`chosen` is the address column's heading or number, if the headings do not settle it."""
    keys = [_key(cell) for cell in headings.cells]
    holding = sorted({n for line in body for n, cell in enumerate(line.cells) if "@" in cell})
    if len(holding) > MOST_ADDRESS_COLUMNS:
        raise RosterError(f"More than {MOST_ADDRESS_COLUMNS} columns hold addresses. Keep one.")
    email = _chosen(headings, holding, chosen) if chosen else _evident(headings, holding, body)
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
    if whole is None or (first is not None and last is not None):
        names = [n for n in (first, column(_MIDDLE), last) if n is not None]
    else:
        names = [whole]
    from_canvas = "student" in keys and "sisloginid" in keys
    last_first = names == [whole] and (from_canvas or whole == column(_LAST_FIRST))
    roll_number = _roll_number_column(keys, body, holding, from_canvas=from_canvas)
    if roll_number is not None:
        notes.append(f"The roll numbers are taken from {_label(headings, roll_number)}.")
    return Columns(email, names, roll_number, last_first, from_canvas, notes)


def _roll_number_column(
    keys: Sequence[str], body: Sequence[Line], addresses: Sequence[int], *, from_canvas: bool
) -> int | None:
    students = [line for line in body if line.has_address]
    found = [n for pattern in _ROLL_NUMBERS for n, key in enumerate(keys) if pattern.fullmatch(key)]
    # A bare "ID" is Canvas's own number, or in a form's responses a count of the rows.
    if "id" in keys and not from_canvas:
        column = keys.index("id")
        if not all(re.fullmatch(r"\d{0,4}", line.cell(column)) for line in students):
            found.append(column)
    filled = (n for n in found if any(line.cell(n) for line in students))
    return next((n for n in filled if n not in addresses), None)


def _evident(headings: Line, holding: list[int], body: Sequence[Line]) -> int:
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


def _chosen(headings: Line, holding: list[int], chosen: str) -> int:
    named = [n for n in holding if _key(chosen) in (str(n + 1), _key(headings.cell(n)))]
    if len(named) != 1:
        cause = f"“{shortened(chosen)}” is not one column of addresses."
        raise _which_column(cause, headings, holding)
    return named[0]


def _which_column(cause: str, headings: Line, holding: list[int]) -> RosterError:
    choices = {str(n + 1): _label(headings, n) for n in holding}
    return Ambiguous(f"{cause} Choose the column to use.", "column", choices)


def _label(headings: Line, column: int) -> str:
    heading = shortened(headings.cell(column))
    return f"column {column + 1}" + (f" ({heading})" if heading else "")


def _claim(heading: str) -> Claim:
    key = _key(heading)
    if _PLAIN_EMAIL.fullmatch(key):
        return Claim.PLAIN
    if _NOT_THEIR_MAIN.search(key):
        return Claim.NOT_THEIR_MAIN
    return Claim.QUALIFIED if _ANY_EMAIL.search(key) else Claim.NONE


def _contains(body: Sequence[Line], whole: int, part: int) -> bool:
    return 2 * sum(line.cell(part) in line.cell(whole) for line in body) > len(body)


def _key(heading: str) -> str:
    letters = unicodedata.normalize("NFKD", heading[:LONGEST_HEADING].lower())
    return "".join(filter(str.isalnum, letters))
