"""Each address's invitation and details become one line of `courses`, with its student."""

from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps


def merge(apps: StateApps, _editor: object) -> None:
    new = apps.get_model("courses", "RosterLine")
    members = apps.get_model("courses", "Membership").objects.select_related("user")
    places = {(place.course_id, place.user_id): place for place in members}
    lines: dict[tuple[int, str], Any] = {}
    proved = []
    for old in apps.get_model("rosters", "Invitation").objects.order_by("pk"):
        line = lines[old.course_id, old.email] = new(
            course_id=old.course_id,
            email=old.email,
            name=old.name,
            invitation="taken" if old.taken_by_id else "revoked" if old.revoked else "unused",
            token=old.token,
            site_url=old.site_url,
            expires_at=old.expires_at,
        )
        if place := places.pop((old.course_id, old.taken_by_id), None):
            line.place, line.proof, line.matched_at = place, "invitation", old.taken_at
            if place.user.email == old.email:
                proved.append(place.user_id)
    for old in apps.get_model("rosters", "RosterLine").objects.order_by("pk"):
        line = lines.setdefault(
            (old.course_id, old.email), new(course_id=old.course_id, email=old.email)
        )
        line.name, line.roll_number = old.name or line.name, old.number
    for place in places.values():
        line = lines.get((place.course_id, place.user.email))
        if line and line.place is None:
            line.place, line.proof, line.matched_at = place, "address-only", place.joined_at
    new.objects.bulk_create(lines.values(), batch_size=500)
    for user_id in proved:
        apps.get_model("accounts", "User").objects.filter(pk=user_id).update(email_proved=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_proved_addresses"),
        ("courses", "0004_roster_lines"),
        ("rosters", "0002_mail_in_the_outbox"),
    ]

    operations = [migrations.RunPython(merge)]
