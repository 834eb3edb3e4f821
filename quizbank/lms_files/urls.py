from django.urls import path

from quizbank.lms_files.views import exporting, importing, printing

app_name = "lms_files"
urlpatterns = [
    path("export/", exporting.choose, name="choose"),
    path("export/template/<int:template_id>/", exporting.template, name="template"),
    path("export/topic/<int:topic_id>/", exporting.topic, name="topic"),
    path("export/quiz/<int:quiz_id>/", exporting.quiz, name="quiz"),
    path("import/", importing.from_moodle, name="import"),
    path("print/quiz/<int:quiz_id>/", printing.paper_sets, name="print"),
    path("print/<int:set_id>/papers/", printing.sheets, {"show": "papers"}, name="papers"),
    path("print/<int:set_id>/key/", printing.sheets, {"show": "key"}, name="key"),
    path("print/<int:set_id>/solutions/", printing.sheets, {"show": "solutions"}, name="solutions"),
]
