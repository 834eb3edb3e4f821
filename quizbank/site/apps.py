from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.backends.signals import connection_created

from quizbank.site import checkpoints, privacy


class SiteConfig(AppConfig):
    name = "quizbank.site"

    def ready(self) -> None:
        connection_created.connect(checkpoints.take_over)
        user_logged_out.connect(privacy.note_sign_out)
