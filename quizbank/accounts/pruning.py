from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from quizbank.accounts import signing_up
from quizbank.accounts.models import PendingSignUp


def prune() -> None:
    """Drop expired sessions and sign-ups, and failed sign-ins too old to count towards a lock."""
    SessionStore.clear_expired()
    PendingSignUp.objects.filter(made_at__lte=timezone.now() - signing_up.LIFETIME).delete()
    cooled_off = timezone.now() - settings.AXES_COOLOFF_TIME
    AccessAttempt.objects.filter(attempt_time__lt=cooled_off).delete()
