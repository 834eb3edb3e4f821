from django.urls import include, path, re_path

from quizbank.exchange.views import exports, invitations, own_data, rosters

ENDING = r"\.(?P<ending>csv|xlsx)$"

within_a_course = [
    path("roster/", rosters.preview, name="roster"),
    path("roster/invite/", rosters.invite, name="invite"),
    path("invitations/", invitations.invitation_list, name="invitations"),
    re_path(f"^invitations/links{ENDING}", invitations.links, name="links"),
    path("invitations/extend/", invitations.extend, name="extend"),
    path("invitations/revoke/", invitations.revoke, name="revoke"),
    path("invitations/<int:invitation_id>/revoke/", invitations.revoke, name="revoke"),
    path("invitations/<int:invitation_id>/renew/", invitations.renew, name="renew"),
    path("exports/", exports.exports, name="exports"),
    re_path(
        f"^exports/(?P<what>{'|'.join(exports.TABLES)}){ENDING}",
        exports.spreadsheet,
        name="spreadsheet",
    ),
]

app_name = "exchange"
urlpatterns = [
    path("courses/<int:course_id>/", include(within_a_course)),
    path("invitation/<slug:token>/", invitations.invitation, name="invitation"),
    path("account/data/", own_data.download_own, name="own-data"),
    path("account/delete/", own_data.delete_account, name="delete-account"),
]
