from django.apps import AppConfig

from quizbank.site import periodic


class RostersConfig(AppConfig):
    name = "quizbank.rosters"

    def ready(self) -> None:
        from quizbank.rosters import invitations, mailing

        periodic.schedule(mailing.send_in_background, seconds=60)
        periodic.schedule(mailing.forget_sent, seconds=3600)
        periodic.schedule(invitations.prune, seconds=3600)
