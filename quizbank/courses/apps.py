from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "quizbank.courses"

    def ready(self) -> None:
        from quizbank.accounts.proving import address_proved
        from quizbank.courses import staff, writing  # noqa: F401 - they declare kinds of mail
        from quizbank.courses.matching import match_everywhere

        address_proved.connect(match_everywhere)
