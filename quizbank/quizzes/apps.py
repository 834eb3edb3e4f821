from django.apps import AppConfig
from django.db.models.signals import post_migrate

from quizbank.courses.signals import places_changed
from quizbank.site import periodic


class QuizzesConfig(AppConfig):
    name = "quizbank.quizzes"

    def ready(self) -> None:
        from quizbank.quizzes import drawing_ahead, marking_ahead
        from quizbank.quizzes.deadlines import follow_places
        from quizbank.quizzes.pausing import note_who_has_finished
        from quizbank.quizzes.settling import settle_some

        periodic.schedule(settle_some, seconds=2)
        periodic.schedule(settle_some, seconds=2, when_idle=True)
        periodic.schedule(drawing_ahead.draw_some, seconds=5, when_idle=True)
        periodic.schedule(marking_ahead.mark_some, seconds=3, when_idle=True)
        post_migrate.connect(drawing_ahead.discard_all, sender=self)
        periodic.schedule(note_who_has_finished, seconds=60)
        places_changed.connect(follow_places)
