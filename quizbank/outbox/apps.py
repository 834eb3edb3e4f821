from django.apps import AppConfig

from quizbank.site import periodic


class OutboxConfig(AppConfig):
    name = "quizbank.outbox"

    def ready(self) -> None:
        from quizbank.outbox import sending

        periodic.schedule(sending.send_in_background, seconds=2)
        periodic.schedule(sending.forget_old, seconds=3600)
