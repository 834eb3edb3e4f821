from django.apps import AppConfig

from quizbank.site import periodic


class AnswersConfig(AppConfig):
    name = "quizbank.answers"

    def ready(self) -> None:
        from quizbank.answers.terms import fold_waiting

        periodic.schedule(fold_waiting, seconds=10)
