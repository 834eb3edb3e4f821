from django.urls import path

from quizbank.quizzes.teaching.views import attempts, builder, dates, quizzes

app_name = "teaching"
urlpatterns = [
    path("courses/<int:course_id>/quizzes/", quizzes.course_quizzes, name="quizzes"),
    path("quizzes/<int:quiz_id>/", quizzes.overview, name="quiz"),
    path("quizzes/<int:quiz_id>/settings/", quizzes.settings, name="settings"),
    path("quizzes/<int:quiz_id>/dates/", dates.other_dates, name="dates"),
    path("quizzes/<int:quiz_id>/dates/remove/", dates.remove, name="remove-dates"),
    path("quizzes/<int:quiz_id>/publish/", quizzes.publish, name="publish"),
    path("quizzes/<int:quiz_id>/unpublish/", quizzes.unpublish, name="unpublish"),
    path("quizzes/<int:quiz_id>/update/", quizzes.update, name="update"),
    path("quizzes/<int:quiz_id>/keep/", quizzes.keep_for_quizzes, name="keep-for-quizzes"),
    path("quizzes/<int:quiz_id>/preview/", quizzes.preview, name="preview"),
    path("quizzes/<int:quiz_id>/release/", quizzes.release, name="release"),
    path("quizzes/<int:quiz_id>/hold/", quizzes.hold, name="hold"),
    path("quizzes/<int:quiz_id>/duplicate/", quizzes.duplicate, name="duplicate"),
    path("quizzes/<int:quiz_id>/delete/", quizzes.delete, name="delete"),
    path("quizzes/<int:quiz_id>/questions/", builder.questions, name="questions"),
    path("quizzes/<int:quiz_id>/questions/add/", builder.add_template, name="add-template"),
    path("quizzes/<int:quiz_id>/questions/add-pool/", builder.add_pool, name="add-pool"),
    path("quizzes/<int:quiz_id>/items/<int:item_id>/", builder.change, name="change-item"),
    path("quizzes/<int:quiz_id>/items/<int:item_id>/move/", builder.move, name="move-item"),
    path("quizzes/<int:quiz_id>/items/<int:item_id>/remove/", builder.remove, name="remove-item"),
    path("quizzes/<int:quiz_id>/items/restore/", builder.restore, name="restore-item"),
    path("quizzes/<int:quiz_id>/samples/<int:template_id>/", builder.sample, name="sample"),
    path("quizzes/<int:quiz_id>/monitor/", attempts.monitor, name="monitor"),
    path("quizzes/<int:quiz_id>/end/", attempts.end_all, name="end-all"),
    path("attempts/<int:attempt_id>/end/", attempts.end, name="end"),
    path("attempts/<int:attempt_id>/", attempts.detail, name="attempt"),
    path("attempts/<int:attempt_id>/extend/", attempts.extend, name="extend"),
    path("attempts/<int:attempt_id>/reopen/", attempts.reopen, name="reopen"),
    path("attempts/<int:attempt_id>/accept/", attempts.accept, name="accept"),
    path("attempts/<int:attempt_id>/dismiss/", attempts.dismiss, name="dismiss"),
]
