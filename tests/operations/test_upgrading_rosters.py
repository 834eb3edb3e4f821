import pytest

FIRST_RELEASE_THEN_THIS = """
from datetime import timedelta
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from quizbank.accounts.models import User
from quizbank.courses.models import Course, RosterLine
from quizbank.courses.roster import class_list
from quizbank.rosters.invitations import take

old = MigrationExecutor(connection).migrate([("exchange", "0001_initial")]).apps
make = lambda model, **fields: old.get_model(model).objects.create(**fields)
course, now, users = make("courses.Course", name="ML"), timezone.now(), {}
for name in ["same", "other", "code", "doubted", "newcomer"]:
    users[name] = make("accounts.User", name=name, email=f"{name}@a.org", password="argon2$")
    make("courses.Membership", course=course, user=users[name])
make("accounts.User", name="Former instructor", email="1@deleted.invalid", password="!x")
invited = {"same": "same", "typo": "other", "doubted": None, "absent": None}
for name, taker in invited.items():
    make(
        "exchange.Invitation", course=course, email=f"{name}@a.org", name=name, token=name,
        expires_at=now + timedelta(days=9), taken_by=users.get(taker), taken_at=taker and now,
    )
for number, name in enumerate([*invited, "code"], 1):
    make("exchange.RosterLine", course=course, email=f"{name}@a.org", number=f"00{number}")
call_command("migrate", verbosity=0)

def show():
    everyone = sum(class_list(Course.objects.get()), [])
    print(*(f"{s.name}/{s.roll_number}/{s.listing.matched_by}" for s in everyone), sep=", ")

show()
print([each.name for each in User.objects.order_by("pk") if each.email_proved or each.is_stand_in])
take(RosterLine.objects.get(token="doubted"), User.objects.get(name="newcomer"), now)
show()
"""


@pytest.mark.own_site
def test_the_first_releases_matches_and_links_carry_over(quizbank):
    said = quizbank("shell", "--no-imports", "-c", FIRST_RELEASE_THEN_THIS)
    rest = "other/002/Invitation, same/001/Invitation, absent/004/"
    assert said.splitlines() == [
        f"code/005/Address only, doubted/003/Address only, newcomer//, {rest}",
        "['same', 'Former instructor']",
        f"code/005/Address only, doubted//, newcomer/003/Invitation, {rest}",
    ]
