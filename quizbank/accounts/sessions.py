"""Django's database sessions and sign-in, with the two reads of every request made cheap."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from quizbank.accounts.models import User
from quizbank.site.sql import rows


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        key = self.session_key or ""
        session = rows.fetch(Session, key) if key.isalnum() else None
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return {}
        return self.decode(session.session_data)


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = rows.fetch(User, user_id)
        return user if user and self.user_can_authenticate(user) else None
