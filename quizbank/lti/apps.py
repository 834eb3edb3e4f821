from django.apps import AppConfig

from quizbank.site import periodic


class LtiConfig(AppConfig):
    name = "quizbank.lti"

    def ready(self) -> None:
        from quizbank.lti import launches, members, scores  # noqa: F401 (members declares its job)

        periodic.schedule(scores.queue_where_due, seconds=5)
        periodic.schedule(launches.forget_old, seconds=600)
