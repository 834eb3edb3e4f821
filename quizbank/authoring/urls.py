from django.urls import path
from django.views.generic import RedirectView

app_name = "authoring"
front = RedirectView.as_view(url="/")
urlpatterns = [
    path("", front, name="bank"),
    path("templates/<int:template_id>/", front, name="template"),
    path("drafts/<int:draft_id>/", front, name="edit"),
]
