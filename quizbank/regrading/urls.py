from django.urls import path

from quizbank.regrading.views import choosing, fixing, handling, reporting

app_name = "regrading"
urlpatterns = [
    path("reports/", reporting.own_reports, name="reports"),
    path("reports/new/<int:variant_id>/", reporting.report, name="report"),
    path("reports/received/", handling.inbox, name="inbox"),
    path("reports/<int:report_id>/", handling.handle, name="handle"),
    path("courses/<int:course_id>/reports/", handling.course_reports, name="course"),
    path("courses/<int:course_id>/regrade/", choosing.in_course, name="course-regrades"),
    path("courses/<int:course_id>/regrade/<int:template_id>/", fixing.in_course, name="fix"),
    path("regrade/quizzes/<int:quiz_id>/", choosing.in_quiz, name="quiz"),
    path("regrade/templates/<int:template_id>/", choosing.of_template, name="template"),
    path("regrade/questions/<int:question_id>/", fixing.set_mark, name="set-mark"),
    path("regrade/practice/", choosing.in_practice, name="site"),
    path("regrade/practice/<int:template_id>/", fixing.in_practice, name="site-fix"),
    path("regrade/log/<int:ruling_id>/", choosing.logged, name="logged"),
    path("regrade/log/<int:ruling_id>/take-back/", fixing.take_back, name="take-back"),
]
