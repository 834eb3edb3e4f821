from django.apps import AppConfig

from quizbank.site import periodic


class AccountsConfig(AppConfig):
    name = "quizbank.accounts"

    def ready(self) -> None:
        from quizbank.accounts import resets  # noqa: F401 (declares its mail)
        from quizbank.accounts.pruning import prune

        periodic.schedule(prune, seconds=3600)
