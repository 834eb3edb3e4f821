from django.apps import AppConfig

from quizbank.site.periodic import schedule


class BankConfig(AppConfig):
    name = "quizbank.bank"

    def ready(self) -> None:
        from quizbank.bank.pictures import discard_unused

        schedule(discard_unused, seconds=3600)
