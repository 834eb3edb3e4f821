"""Storing pictures, and tying them to the versions that show them."""

import hashlib
import re
from collections.abc import Callable, Iterable
from datetime import timedelta
from pathlib import PurePosixPath

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone
from django.utils.text import slugify

from quizbank.accounts.models import User
from quizbank.bank.models import Draft, Picture
from quizbank.engine.pictures.cleaning import clean
from quizbank.engine.pictures.references import Reference, references, renamed
from quizbank.engine.pictures.svg import UnfitPicture
from quizbank.site.refusal import Refused

MAX_MB_AN_OWNER = 500
UNUSED_FOR = timedelta(days=7)


def stored_stem(file_name: str, data: bytes) -> str:
    """A stored name without its ending. The digest of `data` replaces any that the name had."""
    words = slugify(PurePosixPath(file_name).stem.replace("_", " "))
    words = re.sub(r"-[0-9a-f]{20}$", "", words)[:40].strip("-") or "picture"
    return f"{words}-{hashlib.sha256(data).hexdigest()[:20]}"


def store(owner: User | None, file_name: str, data: bytes) -> Picture:
    """The owner's picture made from these bytes, which is new only the first time."""
    stem = stored_stem(file_name, b"%d:%b" % (owner.pk if owner else 0, data))
    owned = Picture.objects.filter(owner=owner)
    if known := owned.filter(name__startswith=f"{stem}.").first():
        owned.filter(pk=known.pk).update(stored_at=timezone.now())
        return known
    try:
        cleaned = clean(data)
    except UnfitPicture as error:
        raise Refused(str(error)) from None
    used = owned.aggregate(used=Sum(Length("data"), default=0))["used"]
    if used + len(cleaned) > MAX_MB_AN_OWNER * 1_000_000:
        raise Refused(f"One instructor's pictures may take at most {MAX_MB_AN_OWNER} MB.")
    name = f"{stem}.{cleaned.ending}"
    return Picture.objects.get_or_create({"owner": owner, "data": cleaned}, name=name)[0]


def named(names: Iterable[str]) -> dict[str, Picture]:
    return Picture.objects.in_bulk(set(names), field_name="name")


def shown_in(*sources: str) -> dict[str, Picture]:
    return named(picture.name for source in sources for picture in references(source))


def with_pictures_stored(
    source: str, owner: User | None, read: Callable[[str], bytes | None]
) -> str:
    """A file's source, naming the stored copy of each picture that `read` finds beside it."""

    def stored_name(picture: Reference) -> str | None:
        if (data := read(picture.name)) is None:
            return None
        if Picture.objects.filter(name=picture.name, data=data, owner=owner).exists():
            return picture.name  # as it was downloaded
        try:
            return store(owner, picture.name, data).name
        except Refused as refusal:
            raise Refused(f"{picture.name} cannot be used. {refusal}") from None

    return renamed(source, stored_name)


def discard_unused() -> None:
    """Periodic. The wait lets an author undo the removal of a picture from a draft."""
    idle = Picture.objects.filter(versions=None, stored_at__lt=timezone.now() - UNUSED_FOR)
    if names := set(idle.values_list("name", flat=True)):
        sources = Draft.objects.filter(source__contains="![").values_list("source", flat=True)
        in_drafts = {
            picture.name for source in sources.iterator() for picture in references(source)
        }
        idle.filter(name__in=list(names & in_drafts)[:500]).update(stored_at=timezone.now())
        idle.filter(name__in=list(names - in_drafts)[:500]).only("pk").delete()
