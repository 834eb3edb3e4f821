from django.urls import include, path, re_path

from quizbank.rosters.views import invitations, lines, rosters
from quizbank.site.downloads import ENDING

within_a_course = [
    path("roster/", rosters.preview, name="roster"),
    path("roster/invite/", rosters.invite, name="invite"),
    path("roster/<int:line_id>/", lines.edit, name="line"),
    path("roster/<int:line_id>/unmatch/", lines.unmatch, name="unmatch"),
    path("roster/<int:line_id>/delete/", lines.delete, name="delete-line"),
    path("invitations/", invitations.invitation_list, name="invitations"),
    re_path(f"^invitations/links{ENDING}", invitations.links, name="links"),
    path("invitations/extend/", invitations.extend, name="extend"),
    path("invitations/revoke/", invitations.revoke, name="revoke"),
    path("invitations/<int:invitation_id>/revoke/", invitations.revoke, name="revoke"),
    path("invitations/<int:invitation_id>/renew/", invitations.renew, name="renew"),
]

app_name = "rosters"
urlpatterns = [
    path("courses/<int:course_id>/", include(within_a_course)),
    path("invitation/<slug:token>/", invitations.invitation, name="invitation"),
]
