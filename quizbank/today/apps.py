from django.apps import AppConfig


class TodayConfig(AppConfig):
    name = "quizbank.today"

    def ready(self) -> None:
        from quizbank.practice import series
        from quizbank.today.session import Session

        series.register(Session.kind, Session.find)
