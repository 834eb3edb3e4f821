from django.urls import path

from quizbank.gradebook.views import marks, planning

app_name = "gradebook"
urlpatterns = [
    path("gradebook/", marks.gradebook, name="gradebook"),
    path("gradebook/weights/", marks.weights, name="weights"),
    path("marks/", marks.own_marks, name="own"),
    path("new-assignment/", planning.new_assignment, name="new-assignment"),
    path("copy/", planning.copy, name="copy"),
]
