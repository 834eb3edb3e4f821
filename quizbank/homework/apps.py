from django.apps import AppConfig
from django.db.models.signals import post_save


class HomeworkConfig(AppConfig):
    name = "quizbank.homework"

    def ready(self) -> None:
        from quizbank.answers.log import log_changed
        from quizbank.answers.mastery import level_rose, levels_moved
        from quizbank.answers.models import Ruling
        from quizbank.homework import earning, fixes, milestones
        from quizbank.homework.series import HomeworkSeries
        from quizbank.practice import series

        series.register(HomeworkSeries.kind, HomeworkSeries.open)
        log_changed.connect(earning.follow_the_log)
        post_save.connect(fixes.follow_rulings, sender=Ruling)
        level_rose.connect(milestones.note_milestones)
        levels_moved.connect(milestones.refresh_milestones)
