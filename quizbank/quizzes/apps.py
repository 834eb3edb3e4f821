from django.apps import AppConfig

from quizbank.courses.signals import places_changed
from quizbank.site import periodic


class QuizzesConfig(AppConfig):
    name = "quizbank.quizzes"

    def ready(self) -> None:
        from quizbank.quizzes.deadlines import follow_places
        from quizbank.quizzes.pausing import note_who_has_finished
        from quizbank.quizzes.settling import settle_some

        periodic.schedule(settle_some, seconds=2)
        periodic.schedule(note_who_has_finished, seconds=60)
        places_changed.connect(follow_places)
