from django.urls import include, path

from quizbank.courses.views import course, joining, matching, staff, students, writing

within_a_course = [
    path("", course.detail, name="detail"),
    path("leave/", joining.leave, name="leave"),
    path("settings/", course.course_settings, name="settings"),
    path("renew-code/", course.renew_code, name="renew-code"),
    path("code/", joining.switch_code, name="switch-code"),
    path("instructors/", staff.add, name="add-instructor"),
    path("share-templates/", course.share_templates, name="share-templates"),
    path("instructors/<int:user_id>/remove/", staff.remove, name="remove-instructor"),
    path("instructors/<int:user_id>/hand-over/", staff.hand_over, name="hand-over"),
    path("instructors/invited/<int:invitation_id>/withdraw/", staff.withdraw, name="withdraw"),
    path("archive/", course.archive, name="archive"),
    path("write/", writing.write, name="write"),
    path("write/<int:mail_id>/", writing.class_mail, name="class-mail"),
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
    path("teach/<slug:token>/", staff.invitation, name="staff-invitation"),
    path("<int:course_id>/", include(within_a_course)),
]
