from django.urls import path

from quizbank.authoring.views import (
    bank,
    drafts,
    editor,
    form,
    pictures,
    previews,
    template,
    transfer,
)

TEMPLATE = "templates/<int:template_id>"
VERSION = f"{TEMPLATE}/versions/<int:number>"
DRAFT = "drafts/<int:draft_id>"

app_name = "authoring"
urlpatterns = [
    path("", bank.bank, name="bank"),
    path("drafts/", drafts.drafts, name="drafts"),
    path("topics/", bank.topics, name="topics"),
    path("topics/<slug:slug>/rename/", bank.rename_topic, name="rename-topic"),
    path("topics/<slug:slug>/remove", bank.remove_topic, name="remove-topic"),
    path("reference/", bank.reference, name="reference"),
    path("templates.zip", transfer.download_zip, name="download-zip"),
    path("upload/", transfer.upload_page, name="upload"),
    path("upload/files", transfer.upload, name="upload-files"),
    path(f"{TEMPLATE}/", template.page, name="template"),
    path(f"{TEMPLATE}/revise", template.revise, name="revise"),
    path(f"{TEMPLATE}/copy", template.copy, name="copy"),
    path(f"{TEMPLATE}/audience", template.set_audience, name="audience"),
    path(f"{TEMPLATE}/retire", template.retire, name="retire"),
    path(f"{VERSION}/", template.version, name="version"),
    path(f"{VERSION}/restore", template.restore, name="restore"),
    path(f"{VERSION}/download", transfer.download, name="download"),
    path("versions/<int:version_id>/preview", previews.version_preview, name="preview"),
    path("versions/<int:version_id>/reading/<int:seed>", previews.version_reading, name="reading"),
    path("new/", editor.new, name="new"),
    path("drafts/set-aside", editor.set_aside, name="set-aside"),
    path(f"{DRAFT}/", editor.edit, name="edit"),
    path(f"{DRAFT}/save", editor.save, name="save"),
    path(f"{DRAFT}/pictures", pictures.add, name="add-picture"),
    path("drafts/form", form.edit_by_form, name="form"),
    path(f"{DRAFT}/one-of-many", drafts.one_of_many, name="one-of-many"),
    path(f"{DRAFT}/check", editor.check, name="check"),
    path(f"{DRAFT}/publish", editor.publish, name="publish"),
    path(f"{DRAFT}/discard", editor.discard, name="discard"),
    path(f"{DRAFT}/preview", previews.draft_preview, name="draft-preview"),
    path(f"{DRAFT}/reading/<int:seed>", previews.draft_reading, name="draft-reading"),
]
