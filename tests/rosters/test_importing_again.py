"""A later roster, or the instructor's own edit, corrects an earlier one."""

import pytest
from django.utils import timezone

from quizbank.accounts.proving import prove_address
from quizbank.courses import enrolment
from quizbank.courses.roster import class_list, sections
from tests.support.cast import signed_in
from tests.support.rosters import import_roster


@pytest.fixture
def teacher(instructor):
    return signed_in(instructor)


@pytest.fixture
def import_rows(course, teacher):
    return lambda *rows: import_roster(
        teacher, course, pasted="\n".join(["Name,Email,Roll no,Group", *rows])
    )


def listed(course):
    """Everyone with a roll number."""
    people = [each for group in class_list(course) for each in group if each.roll_number]
    return [(each.id, each.listing.name, each.roll_number) for each in people]


def test_a_corrected_address_is_that_of_the_student_who_took_the_link(import_rows, course, student):
    import_rows("Asha,studnet@example.org,R71")
    signed_in(student).post(course.roster_lines.get().link)
    assert "replaces R71" in import_rows(f"Asha,{student.email},R17")
    import_rows(f"Asha Rao,{student.email},R17")
    assert listed(course) == [(student.pk, "Asha Rao", "R17")]


@pytest.mark.parametrize("others", [[], ["Bo,bo@example.org,R1"]])
def test_a_link_passed_to_a_friend_overwrites_nobody(import_rows, course, student, others):
    import_rows("Bo,bo@example.org,R1")
    signed_in(student).post(course.roster_lines.get().link)
    import_rows(*others, f"Asha,{student.email},R2")
    assert listed(course) == [(student.pk, "Bo", "R1"), (None, "Asha", "R2")]


def test_a_mistyped_address_is_corrected_and_its_link_replaced(import_rows, course, outsider):
    import_rows("Asha,asha@exmaple.org,R17")
    astray = course.roster_lines.get().link
    assert "replaces asha@exmaple.org" in import_rows("Asha,asha@example.org,R17")
    assert course.roster_lines.get().email == "asha@example.org"
    assert signed_in(outsider).post(astray).status_code == 404
    assert listed(course) == [(None, "Asha", "R17")]


def test_two_sections_may_each_count_from_one(import_rows, course):
    import_rows("Asha,asha@example.org,1,Lab A")
    assert "asha@example.org the same roll number" in import_rows("Bo,bo@example.org,1,Lab B")
    import_rows("Cy,cy@example.org,2,lab b")
    assert sections(course) == ["Lab A", "Lab B"]
    assert [each.name for each in class_list(course, "Lab B")[1]] == ["Bo", "Cy"]


def test_a_name_alone_can_be_corrected_and_shows_everywhere(import_rows, course, teacher):
    import_rows("Ahsa,asha@example.org,R17")
    link = course.roster_lines.get().link
    import_rows("Asha Rao,asha@example.org,")
    assert listed(course) == [(None, "Asha Rao", "R17")]
    assert "Asha Rao" in teacher.get(f"/courses/{course.pk}/invitations/").text
    links = teacher.get(f"/courses/{course.pk}/invitations/links.csv").getvalue().decode()
    assert f"Asha Rao,asha@example.org,{link}" in links


def test_a_name_reaches_someone_who_was_invited_without_one(import_rows, course, outsider):
    import_rows(f",{outsider.email},")
    prove_address(outsider, timezone.now())
    enrolment.join(course, outsider)
    import_rows(f"Omar Ali,{outsider.email},R17")
    assert listed(course) == [(outsider.pk, "Omar Ali", "R17")]


def test_a_new_link_takes_a_line_from_its_holder_only_once_it_is_used(
    import_rows, course, teacher, student, outsider
):
    import_rows("Asha,s17@example.edu,R17")
    line = course.roster_lines.get()
    signed_in(student).post(line.link)
    teacher.post(f"/courses/{course.pk}/invitations/{line.pk}/renew/")
    assert listed(course) == [(student.pk, "Asha", "R17")]
    signed_in(outsider).post(course.roster_lines.get().link)
    assert listed(course) == [(outsider.pk, "Asha", "R17")]


def test_the_invited_student_is_listed_once_an_impostor_is_out(
    import_rows, course, teacher, outsider
):
    import_rows(f"The real one,{outsider.email},R17")
    line = course.roster_lines.get()
    signed_in(outsider).post(line.link)
    teacher.post(f"/courses/{course.pk}/students/{outsider.pk}/remove/")
    teacher.post(f"/courses/{course.pk}/invitations/{line.pk}/renew/")
    assert listed(course) == [(None, "The real one", "R17")]


def test_a_line_can_be_edited_unmatched_and_deleted(import_rows, course, teacher, student):
    import_rows("Asha,asha@exmaple.org,R71", "Bo,bo@example.org,R2")
    line = course.roster_lines.get(name="Asha")
    page = f"/courses/{course.pk}/roster/{line.pk}/"
    typed = {"name": "Asha Rao", "email": "BO@example.org", "roll_number": "R17", "section": "A"}
    assert "Another line has this address" in teacher.post(page, typed).text
    teacher.post(page, typed | {"email": "asha@example.org"})
    assert signed_in(student).post(line.link).status_code == 404
    line.refresh_from_db()
    signed_in(student).post(line.link)
    assert listed(course) == [(student.pk, "Asha Rao", "R17"), (None, "Bo", "R2")]
    teacher.post(page + "unmatch/")
    assert listed(course) == [(None, "Asha Rao", "R17"), (None, "Bo", "R2")]
    teacher.post(page + "delete/")
    assert listed(course) == [(None, "Bo", "R2")]
    assert course.memberships.students().filter(user=student).exists()
