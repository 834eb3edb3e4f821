from django.apps import AppConfig


class HomeworkConfig(AppConfig):
    name = "quizbank.homework"

    def ready(self) -> None:
        from quizbank.answers.log import log_changed
        from quizbank.answers.mastery import level_rose, levels_moved
        from quizbank.homework import earning
        from quizbank.homework.series import HomeworkSeries
        from quizbank.practice import series

        series.register(HomeworkSeries.kind, HomeworkSeries.open)
        log_changed.connect(earning.follow_the_log)
        level_rose.connect(earning.note_milestones)
        levels_moved.connect(earning.refresh_milestones)
