from django.urls import path

from quizbank.lti.views import choosing, course, launching, platforms

app_name = "lti"
urlpatterns = [
    path("lti/login/", launching.login, name="login"),
    path("lti/launch/", launching.launch, name="launch"),
    path("lti/enter/<slug:nonce>/", launching.enter, name="enter"),
    path("lti/choose/", choosing.choose, name="choose"),
    path("lti/keys/", platforms.keys, name="keys"),
    path("lti/register/<str:token>/", platforms.register, name="register"),
    path("lti/platforms/", platforms.platform_list, name="platforms"),
    path("lti/platforms/<int:platform_id>/", platforms.edit, name="platform"),
    path("lti/platforms/<int:platform_id>/remove/", platforms.remove, name="remove-platform"),
    path("courses/<int:course_id>/lms/", course.overview, name="course"),
    path("courses/<int:course_id>/lms/refresh/", course.refresh, name="refresh"),
    path("courses/<int:course_id>/lms/unlink/", course.unlink, name="unlink"),
    path("courses/<int:course_id>/lms/<int:column_id>/", course.column, name="column"),
]
