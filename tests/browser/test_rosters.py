from playwright.sync_api import expect

from quizbank.courses.models import RosterLine
from tests.rosters.samples import ROWS, A, workbook
from tests.support.cast import PASSWORD


def test_from_a_workbook_to_a_student_who_joins_and_then_deletes_their_account(
    visit, course, instructor
):
    page = visit(f"/courses/{course.pk}/students/", instructor)
    page.get_by_role("link", name="Import a roster").click()
    rows = [["Name", "Email", "Email"], *([*row, "b@example.com"] for row in ROWS[1:]), ["Bo Lee"]]
    book = workbook(Staff=[["prof@example.org"]], Class=rows)
    page.get_by_label("A file").set_input_files({"name": "a.xlsx", "mimeType": "", "buffer": book})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Use this sheet").click()
    expect(page.get_by_label("Staff")).to_be_focused()  # the browser asks for a choice
    page.get_by_label("Class").check()
    page.get_by_role("button", name="Use this sheet").click()
    page.get_by_label("Column 2").check()
    page.get_by_role("button", name="Use this column").click()
    expect(page.get_by_text("1 row cannot be used")).to_be_visible()
    page.get_by_label("Sections").select_option(label="Column 3 (Email): b@example.com")
    expect(page.get_by_text("The sections are taken from column 3")).to_be_visible()
    page.get_by_role("button", name="Invite 3 students").click()
    expect(page.get_by_text("3 new invitations.")).to_be_visible()
    assert RosterLine.objects.get(email=A).section == "b@example.com"

    page.context.clear_cookies()
    page.goto(RosterLine.objects.get(email=A).link)
    page.get_by_role("link", name="Sign up to join").click()
    page.get_by_label("Name").fill("Asha")
    page.get_by_label("Email address").fill(A)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Join the course").click()
    expect(page.get_by_text("You have joined Machine Learning.")).to_be_visible()

    page.get_by_role("link", name="Account").click()
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("I understand").check()
    page.get_by_label("Your password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()
    assert not RosterLine.objects.filter(email=A).exists()
