from django.apps import AppConfig

from quizbank.site import chores


class AccountsConfig(AppConfig):
    name = "quizbank.accounts"

    def ready(self) -> None:
        from quizbank.accounts.pruning import prune

        chores.schedule(prune, seconds=3600)
