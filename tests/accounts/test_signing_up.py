from django.urls import reverse
def test_smoke(client, db):
    assert client.get(reverse("accounts:sign-up")).status_code == 200
    assert client.post(reverse("accounts:sign-up"), dict(name="A", email="A@example.org", password="seven green kettles")).status_code == 302
    assert client.get(reverse("accounts:account")).status_code == 200
    assert client.post(reverse("accounts:sign-out")).status_code == 302
    assert client.get(reverse("accounts:sign-in")).status_code == 200
    assert client.post(reverse("accounts:sign-in"), dict(username="a@example.org", password="seven green kettles")).status_code == 302
