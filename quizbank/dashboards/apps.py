from django.apps import AppConfig

from quizbank.site import periodic


class DashboardsConfig(AppConfig):
    name = "quizbank.dashboards"

    def ready(self) -> None:
        from quizbank.dashboards.digests import refresh_some

        periodic.schedule(refresh_some, seconds=120)
