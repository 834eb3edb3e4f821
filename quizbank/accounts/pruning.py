from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone


def prune() -> None:
    """Drop expired sessions, and failed sign-ins that no longer count towards a lock."""
    SessionStore.clear_expired()
    cooled_off = timezone.now() - settings.AXES_COOLOFF_TIME
    AccessAttempt.objects.filter(attempt_time__lt=cooled_off).delete()
