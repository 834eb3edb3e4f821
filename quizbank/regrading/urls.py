from django.urls import path
from django.views.generic import RedirectView

app_name = "regrading"
front = RedirectView.as_view(url="/")
urlpatterns = [
    path("reports/", front, name="reports"),
    path("reports/new/<int:variant_id>/", front, name="report"),
    path("courses/<int:course_id>/reports/", front, name="course"),
    path("regrade/quizzes/<int:quiz_id>/", front, name="quiz"),
    path("regrade/templates/<int:template_id>/", front, name="template"),
    path("courses/<int:course_id>/regrade/<int:template_id>/", front, name="repair"),
    path("regrade/questions/<int:question_id>/", front, name="override"),
]
