from django.urls import include, path

from quizbank.courses.views import course, joining, matching, students

within_a_course = [
    path("", course.detail, name="detail"),
    path("leave/", joining.leave, name="leave"),
    path("settings/", course.course_settings, name="settings"),
    path("renew-code/", course.renew_code, name="renew-code"),
    path("code/", joining.switch_code, name="switch-code"),
    path("instructors/", course.add_instructor, name="add-instructor"),
    path("share-templates/", course.share_templates, name="share-templates"),
    path("instructors/<int:user_id>/remove/", course.remove_instructor, name="remove-instructor"),
    path("students/", students.students, name="students"),
    path("students/unconfirmed/", matching.unconfirmed, name="unconfirmed"),
    path("students/section/", students.set_section, name="set-section"),
    path("students/<int:user_id>/details/", students.set_details, name="set-details"),
    path("students/<int:user_id>/", students.student, name="student"),
    path("students/<int:user_id>/remove/", students.remove, name="remove-student"),
    path("students/<int:user_id>/restore/", students.restore, name="restore-student"),
]

app_name = "courses"
urlpatterns = [
    path("", joining.course_list, name="list"),
    path("new/", joining.create, name="create"),
    path("join/<str:code>/", joining.join, name="join"),
    path("<int:course_id>/", include(within_a_course)),
]
