from django.urls import path

from quizbank.schedule import views

app_name = "schedule"
urlpatterns = [
    path("", views.schedule, name="schedule"),
    path("add/", views.add, name="add"),
]
