from django.apps import AppConfig

from quizbank.site import chores


class RostersConfig(AppConfig):
    name = "quizbank.rosters"

    def ready(self) -> None:
        from quizbank.rosters import invitations, mailing

        chores.schedule(mailing.send_in_background, seconds=60)
        chores.schedule(mailing.forget_sent, seconds=3600)
        chores.schedule(invitations.prune, seconds=3600)
