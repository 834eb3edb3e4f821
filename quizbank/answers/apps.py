from django.apps import AppConfig

from quizbank.site import periodic


class AnswersConfig(AppConfig):
    name = "quizbank.answers"

    def ready(self) -> None:
        from quizbank.answers.terms import fold_waiting, relearn_replaced

        periodic.schedule(fold_waiting, seconds=10)
        periodic.schedule(relearn_replaced, seconds=10)
