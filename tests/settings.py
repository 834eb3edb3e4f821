"""The real settings, with a scratch data folder and static files read from the source."""

import os
import tempfile

_scratch = tempfile.TemporaryDirectory(prefix="quizbank-tests-")
os.environ["QUIZBANK_DATA_DIR"] = _scratch.name
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # more would only spin
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop beside the ORM

from quizbank.settings import *  # noqa: E402, F403
from quizbank.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT = None
PERIODIC_WORK = False
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 3600  # as on a real site, a browser fetches each file once
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

DATABASES["default"]["TEST"] = {"MIGRATE": False}  # from the models, as a new site's is
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in production, so that threads have connections and locks of their own.
    DATABASES["default"]["TEST"]["NAME"] = DATA_DIR / "test.sqlite3"
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
