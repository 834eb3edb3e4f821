from django.apps import AppConfig

from quizbank.site import periodic


class RostersConfig(AppConfig):
    name = "quizbank.rosters"

    def ready(self) -> None:
        from quizbank.rosters import invitations

        periodic.schedule(invitations.prune, seconds=3600)
