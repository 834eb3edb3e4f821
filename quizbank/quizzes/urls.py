from django.urls import path

from quizbank.quizzes.views import choosing, results, self_made, sitting

app_name = "quizzes"
urlpatterns = [
    path("attempts/<int:attempt_id>/save", sitting.save, name="save"),
    path("attempts/<int:attempt_id>/", sitting.paper, name="attempt"),
    path("attempts/worker.js", sitting.worker, name="worker"),
    path("results/<int:attempt_id>/", results.review, name="review"),
    path("results/<int:attempt_id>/<int:number>/", results.unfold, name="reviewed"),
    path("results/<int:attempt_id>/breakdown/", results.breakdown, name="breakdown"),
    path("results/<int:attempt_id>/practise/", results.practise_again, name="practise-again"),
    path("results/<int:attempt_id>/late/", results.count_late_answers, name="count-late"),
    path("", choosing.home, name="home"),
    path("ready-made/", self_made.ready_made, name="ready-made"),
    path("own/", self_made.own_quiz, name="own"),
    path("own/<int:attempt_id>/discard/", self_made.discard, name="discard"),
    path("<int:quiz_id>/", choosing.quiz, name="quiz"),
    path("<int:quiz_id>/start/", choosing.start, name="start"),
]
