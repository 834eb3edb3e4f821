from django.urls import include, path

from quizbank.homework.views import following, setting, working

of_a_homework = [
    path("", setting.tasks, name="tasks"),
    path("add/<slug:kind>/", setting.add, name="add"),
    path("settings/", setting.settings, name="settings"),
    path("publish/", setting.publish, name="publish"),
    path("unpublish/", setting.unpublish, name="unpublish"),
    path("delete/", setting.delete, name="delete"),
    path("progress/", following.progress, name="progress"),
    path("dates/", following.other_dates, name="dates"),
    path("dates/remove/", following.remove_dates, name="remove-dates"),
]

app_name = "homework"
urlpatterns = [
    path("homework/<int:homework_id>/", working.work, name="work"),
    path("teach/courses/<int:course_id>/homework/", setting.course_homework, name="list"),
    path("teach/courses/<int:course_id>/homework/new/", setting.new, name="new"),
    path("teach/homework/<int:homework_id>/", include(of_a_homework)),
]
