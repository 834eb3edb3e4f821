from django.apps import AppConfig

from quizbank.site import chores


class QuizzesConfig(AppConfig):
    name = "quizbank.quizzes"

    def ready(self) -> None:
        from quizbank.quizzes.settling import settle_some

        chores.schedule(settle_some, seconds=2)
