from django.urls import path

from quizbank.quizzes.teaching.views import quizzes

app_name = "teaching"
urlpatterns = [
    path("courses/<int:course_id>/quizzes/", quizzes.course_quizzes, name="quizzes"),
    path("quizzes/<int:quiz_id>/", quizzes.overview, name="quiz"),
]
