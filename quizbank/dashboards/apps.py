from django.apps import AppConfig

from quizbank.site import chores


class DashboardsConfig(AppConfig):
    name = "quizbank.dashboards"

    def ready(self) -> None:
        from quizbank.dashboards.digests import refresh_some

        chores.schedule(refresh_some, seconds=120)
