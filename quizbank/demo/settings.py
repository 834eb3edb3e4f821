"""The demo's settings. Whatever the environment says, they never point at a real site."""

import os
from pathlib import Path

for name in list(os.environ):
    if name.startswith("QUIZBANK_") or name in ("DATABASE_URL", "EMAIL_URL"):
        del os.environ[name]
os.environ["QUIZBANK_DATA_DIR"] = str(Path.cwd() / "demo-data")

from quizbank.settings import *  # noqa: E402, F403
from quizbank.settings import ASSETS_DIR, TEMPLATES  # noqa: E402

# Its base.html labels every page as simulated.
TEMPLATES[0]["DIRS"] = [ASSETS_DIR / "templates/demo", ASSETS_DIR / "templates"]

# Cookies ignore ports, so this keeps the demo from signing you out of a site on the same host.
SESSION_COOKIE_NAME = "demo_sessionid"
