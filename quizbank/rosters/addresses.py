"""Finding people in text such as `"Rao, Asha" <asha@example.org>; mailto:bo@example.org`."""

import re
import unicodedata
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from quizbank.accounts.models import canonical_email
from quizbank.rosters.roster import shortened

LONGEST_ADDRESS = 254

_WORD = r"""[^\s<>()\[\]",;:|@]"""
_ADDRESS = re.compile(
    rf"(?P<open>[<\[(] ?)?(?:mailto: ?|smtp:)?(?<!{_WORD})"
    rf"(?P<address>{_WORD}++ ?@ ?{_WORD}++)(?(open) ?[>\])]?)",
    re.IGNORECASE,
)
_FIELD_NAME = re.compile(r"^(?:to|cc|bcc) ?:", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\d{1,5}[.)]|[-*•]) ")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\xad]")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


class BadAddress(Exception):
    """Its message says what is wrong with the row."""


@dataclass(frozen=True, slots=True)
class Mailbox:
    name: str
    address: str  # as it was written
    bracketed: bool
    stray: str = ""  # an earlier entry of the list, in which no address was found


def tidy(text: str) -> str:
    """One line with single spaces, and none of the unseen marks that copying brings along."""
    text = unicodedata.normalize("NFC", _CONTROL.sub(" ", _INVISIBLE.sub("", text)))
    return " ".join(text.split())


def is_one_address(text: str) -> bool:
    return "@" in text and _ADDRESS.fullmatch(text) is not None


def is_mistyped_address(text: str) -> bool:
    """Such as `asha.gmail.com`, which is neither a title nor a heading."""
    return re.fullmatch(r"\S+\.(?!csv|tsv|txt|xls)[a-z]{2,}", text) is not None


def has_named_address(text: str) -> bool:
    return any(match["open"] == "<" for match in _ADDRESS.finditer(text))


def mailboxes(text: str) -> tuple[list[Mailbox], str]:
    """Each address with the name before it, and whatever is left after the last."""
    text = _BULLET.sub("", _FIELD_NAME.sub("", text))
    found: list[Mailbox] = []
    end = 0
    for match in _ADDRESS.finditer(text):
        stray, name = _after_last_entry(text[end : match.start()])
        box = Mailbox(_name(name), match["address"], bool(match["open"]), _name(stray))
        end = match.end()
        # Outlook gives a nameless contact its own address as a name.
        if found and box.bracketed and not box.name and _bare(found[-1]) == _bare(box):
            box = replace(found.pop(), bracketed=True)
        found.append(box)
    return found, _name(text[end:])


def checked_address(box: Mailbox) -> str:
    address = _bare(box)
    try:
        validate_email(address)
    except ValidationError:
        pass
    else:
        if len(address) <= LONGEST_ADDRESS and "." in address.rpartition("@")[2]:
            return address
    raise BadAddress(f"“{shortened(box.address)}” is not an email address.")


def _after_last_entry(text: str) -> tuple[str, str]:
    """A semicolon or a closing bracket ends an entry. A comma may be part of a name."""
    text = text.rstrip(" ;")
    cut = max(text.rfind(";"), text.rfind(">")) + 1
    return text[:cut], text[cut:]


def _bare(box: Mailbox) -> str:
    return canonical_email(
        box.address.replace(" ", "").strip("'‘’“”").rstrip(".").replace("’", "'")
    )


def _name(text: str) -> str:
    name = text.replace('\\"', "'").strip(' ,;:|-–"“”')
    if name[:1] + name[-1:] in ("''", "()"):
        name = name[1:-1]
    return name.strip() if any(map(str.isalnum, name)) else ""
