from charset_normalizer import from_bytes


def text_of(data: bytes) -> str | None:
    """An uploaded file's text, or None if it is not text."""
    # Left to judge by looks, the library takes a stray λ or × for a sign of the wrong encoding.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    return None if best is None else str(best)
