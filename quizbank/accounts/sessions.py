"""Django's database sessions and sign-in, with the two reads of every request made cheap."""

import json
from functools import lru_cache

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.site.sql import rows

SIGNED_OUT_SECONDS = 24 * 3600  # such a session only holds a sign-in or a reset that is under way


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        key = self.session_key or ""
        session = rows.fetch(Session, key) if key.isalnum() else None
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return {}
        return json.loads(_unsigned(session.session_data, settings.SECRET_KEY))

    def get_session_cookie_age(self) -> int:
        return super().get_session_cookie_age() if SESSION_KEY in self else SIGNED_OUT_SECONDS


@lru_cache(maxsize=512)
def _unsigned(session_data: str, _secret_key: str) -> str:
    """As JSON, so that no two requests share a dictionary. The row itself is read every time."""
    return json.dumps(SessionStore().decode(session_data))


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = rows.fetch(User, user_id)
        return user if user and self.user_can_authenticate(user) else None
