from django.urls import include, path

from quizbank.dashboards.views import answers, course, quiz, student

of_a_course = [
    path("", course.summary, name="course"),
    path("students/", course.heat_map, name="heat-map"),
    path("students/<int:user_id>/", course.one_student, name="one-student"),
    path("trends/", course.trends, name="trends"),
    path("quizzes/", course.quizzes, name="quizzes"),
    path("answers/", answers.answers, name="answers"),
    path("variants/<int:variant_id>/", answers.variant, name="variant"),
]
of_a_quiz = [
    path("", quiz.quiz, name="quiz"),
    path("scores/<int:number>/", quiz.band, name="band"),
    path("templates/<int:template_id>/", quiz.question, name="question"),
    path("templates/<int:template_id>/answers/<int:key>/", quiz.group, name="group"),
]

app_name = "dashboards"
urlpatterns = [
    path("progress/", student.progress, name="student"),
    path("courses/<int:course_id>/dashboard/", include(of_a_course)),
    path("quizzes/<int:quiz_id>/analysis/", include(of_a_quiz)),
]
