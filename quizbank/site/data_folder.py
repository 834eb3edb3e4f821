"""The folder that holds a site's SQLite file and its secret key."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

DATABASE = "quizbank.sqlite3"


def secret_key(folder: Path) -> str:
    """Read the site's key, making it on first use."""
    path = folder / "secret-key"
    if not path.exists():
        # Linking a finished file means that racing processes all read one whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
