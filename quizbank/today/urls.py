from django.urls import path

from quizbank.today.views import home, installing, papers

app_name = "today"
urlpatterns = [
    path("today/", home.home, name="home"),
    path("today/goal/", home.goal, name="goal"),
    path("today/plan/", home.plan, name="plan"),
    path("today/placement/", papers.placement, name="placement"),
    path("today/offline-set/", papers.offline_set, name="offline-set"),
    path("offline/", installing.offline, name="offline"),
    path("worker.js", installing.worker, name="worker"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
]
