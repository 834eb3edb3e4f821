from django.apps import AppConfig

from quizbank.site import periodic


class AccountsConfig(AppConfig):
    name = "quizbank.accounts"

    def ready(self) -> None:
        from quizbank.accounts import links, signing_up  # noqa: F401 (they declare their mail)
        from quizbank.accounts.pruning import prune

        periodic.schedule(prune, seconds=3600)
