from django.apps import AppConfig

from quizbank.site import periodic


class QuizzesConfig(AppConfig):
    name = "quizbank.quizzes"

    def ready(self) -> None:
        from quizbank.quizzes.settling import settle_some

        periodic.schedule(settle_some, seconds=2)
