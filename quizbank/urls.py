from django.urls import include, path
from django.utils.module_loading import autodiscover_modules

from quizbank.authoring.views import pictures
from quizbank.site import views

autodiscover_modules("slot_fillers")

urlpatterns = [
    path("", include("quizbank.practice.urls")),
    path("", include("quizbank.today.urls")),
    path("quizzes/", include("quizbank.quizzes.urls")),
    path("teach/", include("quizbank.quizzes.teaching.urls")),
    path("pictures/<str:name>", pictures.fetch, name="picture"),
    path("bank/", include("quizbank.authoring.urls")),
    path("", include("quizbank.regrading.urls")),
    path("", include("quizbank.dashboards.urls")),
    path("answers/", include("quizbank.answers.urls")),
    path("account/", include("quizbank.accounts.urls")),
    path("courses/<int:course_id>/schedule/", include("quizbank.schedule.urls")),
    path("courses/<int:course_id>/", include("quizbank.gradebook.urls")),
    path("", include("quizbank.homework.urls")),
    path("courses/", include("quizbank.courses.urls")),
    path("", include("quizbank.rosters.urls")),
    path("courses/<int:course_id>/exports/", include("quizbank.exports.urls")),
    path("account/", include("quizbank.own_data.urls")),
    path("questions/", include("quizbank.lms_files.urls")),
    path("", include("quizbank.lti.urls")),
    path("help/", include("quizbank.manual.urls")),
    path("site/", include("quizbank.operations.urls")),
    path("healthz", views.healthz, name="healthz"),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
