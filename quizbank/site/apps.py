from django.apps import AppConfig
from django.db.backends.signals import connection_created

from quizbank.site import checkpoints


class SiteConfig(AppConfig):
    name = "quizbank.site"

    def ready(self) -> None:
        connection_created.connect(checkpoints.take_over)
