from django.urls import path, re_path

from quizbank.exports import views
from quizbank.site.downloads import ENDING

app_name = "exports"
urlpatterns = [
    path("", views.exports, name="exports"),
    path("lms-grades/", views.lms_grades, name="lms-grades"),
    re_path(f"^(?P<what>{'|'.join(views.TABLES)}){ENDING}", views.spreadsheet, name="spreadsheet"),
]
