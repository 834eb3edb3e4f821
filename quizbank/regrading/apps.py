from django.apps import AppConfig


class RegradingConfig(AppConfig):
    name = "quizbank.regrading"

    def ready(self) -> None:
        from quizbank.quizzes.settling import before_grading
        from quizbank.regrading.standing import repair_before_grading

        before_grading.connect(repair_before_grading)
