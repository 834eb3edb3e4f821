"""What an instructor does in the editor, through the real views."""

from django.utils.html import strip_tags

from quizbank.bank.models import Draft


def opened(response):
    """The draft to whose editor the response leads."""
    return Draft.objects.get(pk=response.url.split("/")[-2])


def revise(client, template):
    return opened(client.post(f"/bank/templates/{template.pk}/revise"))


def send(client, draft, action, **form):
    return client.post(f"/bank/drafts/{draft.pk}/{action}", form)


def save_and_publish(client, draft, source, **form):
    saved = send(client, draft, "save", source=source, revision=draft.revision)
    draft.revision = saved.json()["revision"]
    return send(client, draft, "publish", revision=draft.revision, **form)


def words(response):
    return " ".join(strip_tags(response.text).split())


def sources(template):
    return list(template.versions.order_by("number").values_list("source", flat=True))
