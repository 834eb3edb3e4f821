"""A later roster corrects an earlier one."""

import re

import pytest

from quizbank.courses import enrolment
from quizbank.exports.students import class_list
from tests.support.cast import signed_in


@pytest.fixture
def import_rows(course, instructor):
    """Previews and confirms. Gives the preview."""

    def run(*rows):
        client, pasted = signed_in(instructor), "\n".join(["Name,Email,Roll no", *rows])
        page = client.post(f"/courses/{course.pk}/roster/", {"pasted": pasted}).text
        sealed = re.findall(r'type="hidden" name="(people|numbers|names)" value="([^"]+)"', page)
        client.post(f"/courses/{course.pk}/roster/invite/", dict(sealed))
        return page

    return run


def listed(course):
    """Everyone with a roll number."""
    people = [each for group in class_list(course) for each in group if each.listing.roll_number]
    return [(each.id, each.listing.name, each.listing.roll_number) for each in people]


def test_a_corrected_address_is_that_of_the_student_who_took_the_link(import_rows, course, student):
    import_rows("Asha,studnet@example.org,R71")
    signed_in(student).post(course.invitations.get().link)
    assert "replaces R71" in import_rows(f"Asha,{student.email},R17")
    import_rows(f"Asha Rao,{student.email},R17")
    assert listed(course) == [(student.pk, "Asha Rao", "R17")]


@pytest.mark.parametrize("others", [[], ["Bo,bo@example.org,R1"]])
def test_a_link_passed_to_a_friend_overwrites_nobody(import_rows, course, student, others):
    import_rows("Bo,bo@example.org,R1")
    signed_in(student).post(course.invitations.get().link)
    import_rows(*others, f"Asha,{student.email},R2")
    assert listed(course) == [(student.pk, "Bo", "R1"), (None, "Asha", "R2")]


def test_a_number_that_an_earlier_roster_gave_away_is_pointed_out(import_rows):
    import_rows("Asha,asha@exmaple.org,R17")
    assert "asha@exmaple.org the same roll number" in import_rows("Asha,asha@example.org,R17")


def test_a_name_reaches_someone_who_was_invited_without_one(import_rows, course, outsider):
    import_rows(f",{outsider.email},")
    enrolment.join(course, outsider)
    import_rows(f"Omar Ali,{outsider.email},R17")
    assert listed(course) == [(outsider.pk, "Omar Ali", "R17")]


def test_the_invited_student_is_listed_once_an_impostor_is_out(
    import_rows, course, instructor, outsider
):
    import_rows(f"The real one,{outsider.email},R17")
    invitation, client = course.invitations.get(), signed_in(instructor)
    signed_in(outsider).post(invitation.link)
    client.post(f"/courses/{course.pk}/students/{outsider.pk}/remove/")
    client.post(f"/courses/{course.pk}/invitations/{invitation.pk}/renew/")
    assert listed(course) == [(None, "The real one", "R17")]
